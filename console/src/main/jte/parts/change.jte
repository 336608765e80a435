@param String action
@param String button
@param String look = "primary"
@param boolean checked = false
@param boolean inline = false
@param gg.jte.Content content = null
<%-- A form for Visit.change. Its plan opens inside it, so confirming sends the same fields again, and no value is echoed. --%>
<form class="${inline ? "inline" : "fields"}" method="post" hx-post="${action}" hx-target="find .outcome" hx-sync="this:drop">
  ${content}
  @if(checked)
    <div class="typed" aria-live="polite" hx-post="${action}" hx-vals='{"typing":"1"}' hx-target="this" hx-sync="this:replace" hx-trigger="input from:closest form delay:300ms"></div>
  @endif
  <div class="actions"><button class="${look}">${button}</button></div>
  <div class="outcome"></div>
</form>
