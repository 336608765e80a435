@param String code
@param java.time.Instant time
<a class="mono" href="${dev.xokepoint.console.web.Links.record(code)}">${code}</a> <small>@template.parts.time(time)</small>
