@param dev.xokepoint.catalog.oauth.Page.Problem page
@param String nonce
@template.layout(title = "This did not work", nonce = nonce, content = @`
  <p>${page.message()}</p>
  @if(page.back() != null)
    <p><a href="${page.back()}">Go back to the application</a></p>
  @endif
`)
