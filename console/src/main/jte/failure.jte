@param dev.xokepoint.console.web.Visit visit
@param dev.xokepoint.console.web.Failure page
@template.layout(visit = visit, title = page.title(), content = @`
<div class="heading"><h1>${page.title()}</h1></div>
@template.parts.failure(page)
<p><a href="/">Back to the overview</a></p>
`)
