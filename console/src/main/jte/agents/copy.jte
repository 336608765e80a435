@param String title
@param String button
@param String text
<div class="heading"><h3>${title}</h3><div class="actions"><button type="button" data-copies="${text}">${button}</button></div></div>
<pre>${text}</pre>
