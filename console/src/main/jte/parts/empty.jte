@param String title
@param gg.jte.Content content
<div class="empty"><strong>${title}</strong><p>${content}</p></div>
