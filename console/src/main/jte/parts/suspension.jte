@param dev.xokepoint.console.web.Visit visit
@param String kind
@param String name
@param boolean suspended
@param String next
@if(suspended ? visit.isAdmin() : visit.isResponder())
  @template.parts.change(action = suspended ? "/suspensions/resume" : "/suspensions", button = (suspended ? "Resume " : "Suspend ") + kind, look = suspended ? "" : "danger", inline = true, content = @`
    <input type="hidden" name="kind" value="${kind}"><input type="hidden" name="name" value="${name}"><input type="hidden" name="next" value="${next}">
  `)
@endif
