@param dev.xokepoint.console.web.Failure failure
@template.doorstep(title = failure.title(), content = @`
@template.parts.failure(failure)
<p><a href="/">Try again</a></p>
`)
