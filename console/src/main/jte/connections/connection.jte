@import dev.xokepoint.console.web.*
@param Visit visit
@param dev.xokepoint.console.connections.ConnectionPage page
!{var connection = page.connection(); String title = page.isNew() ? "Add a connection" : connection.name(); String here = "/connections/" + connection.name();}
@template.layout(visit = visit, title = title, area = "Connections", content = @`
<div class="heading">
  <h1>${title}</h1>
  @if(!page.isNew())
    @template.connections.state(connection.enabled())
    @if(visit.isAdmin())
      <div class="actions">
        @template.parts.change(action = here + "/enabled", button = connection.enabled() ? "Disable" : "Enable", look = "", inline = true, content = @`<input type="hidden" name="enabled" value="${String.valueOf(!connection.enabled())}">`)
      </div>
    @endif
  @endif
</div>
<div class="card">
  @if(visit.isAdmin())
    @template.parts.change(action = "/connections", button = page.isNew() ? "Add connection" : "Save", content = @`@template.connections.fields(page, false)`)
  @else
    <div class="fields">@template.connections.fields(page, true)</div>
  @endif
</div>
@if(visit.isAdmin() && !page.isNew())
  <section class="card">
    <h2>Remove this connection</h2>
    @template.parts.change(action = here + "/remove", button = "Remove", look = "danger", content = @`<p class="muted">Its tokens stop working, and its subjects' consents end. Nothing in the policy may still name it.</p>`)
  </section>
@endif
`)
