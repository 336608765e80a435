@param dev.xokepoint.catalog.oauth.Page.Chooser page
@param String nonce
@template.layout(title = "Choose where to sign in", nonce = nonce, content = @`
  @for(var link : page.links().entrySet())
    <p class="row"><a class="button" href="${link.getValue()}">${link.getKey()}</a></p>
  @endfor
`)
