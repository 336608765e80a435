@import dev.xokepoint.console.web.Assets
@param String title
@param gg.jte.Content content
@template.document(title = title, content = @`
<main class="doorstep">
  <p class="brand"><img src="${Assets.url("mark.svg")}" alt="" width="24" height="24">Xokepoint</p>
  <div class="card">
    <h1>${title}</h1>
    <div id="notices" role="status"></div>
    ${content}
  </div>
</main>
`)
