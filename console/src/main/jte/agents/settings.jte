@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param AgentPages.Settings page
!{Head head = page.head(); boolean reports = head.agent().reportOnly(); boolean enabled = head.agent().enabled();}
@template.agents.frame(visit = visit, head = head, tab = "Settings", content = @`
@if(head.delegations() == 0)
  <p class="notice">Nobody delegates to this agent, so its calls are denied. Next: <a href="${head.url("/delegations")}">add a delegation</a>.</p>
@elseif(head.grants() == 0 && !reports)
  <p class="notice">This agent has no grants, so its calls are denied. Next: <a href="${head.url("/grants")}">grant it a tool</a>.</p>
@endif
<div class="columns">
  <section class="card">
    <h2>${reports ? "It only reports" : "It enforces"}</h2>
    <p>${reports ? "A call outside its grants still runs, and is recorded as WOULD_DENY. It needs a delegation all the same." : "A call outside its grants is denied."}</p>
    <div class="actions">
      @if(reports && visit.isResponder())<a class="button primary" href="${head.url("/enforce")}">Get ready to enforce</a>@endif
      @if(visit.isAdmin())
        @template.agents.switchTo(agent = head.name(), field = "mode", value = reports ? "enforce" : "report-only", button = reports ? "Enforce now" : "Switch to report-only")
      @endif
    </div>
  </section>
  <section class="card">
    <h2>${enabled ? "It is enabled" : "It is disabled"}</h2>
    <p>${enabled ? "Disabling it refuses its tokens, and keeps its delegations and grants. In an emergency, suspend it: no apply undoes that." : "Its tokens are refused. Its delegations and grants are kept."}</p>
    @if(visit.isAdmin())
      <div class="actions">@template.agents.switchTo(agent = head.name(), field = "enabled", value = String.valueOf(!enabled), button = enabled ? "Disable" : "Enable")</div>
    @endif
  </section>
</div>
<section class="card">
  <h2>Its id at each connection</h2>
  <p class="muted">A token is this agent's if the connection's agent claim holds this id. At <code>local</code>, that is its name.</p>
  @for(var client : page.clients().entrySet())
    @if(visit.isAdmin())
      <div class="one-line">
        @template.parts.change(action = head.url("/clients"), button = "Save", look = "", content = @`
          <input type="hidden" name="connection" value="${client.getKey()}">
          <label>Id at ${client.getKey()} <input name="id" value="${client.getValue()}" placeholder="None" autocomplete="off" spellcheck="false"></label>
        `)
      </div>
    @else
      <dl class="facts"><dt>${client.getKey()}</dt><dd>@template.parts.text(client.getValue().isEmpty() ? "None" : client.getValue())</dd></dl>
    @endif
  @else
    <p>There is no other connection. To take tokens from your identity provider, see <a href="/connections">Connections</a>.</p>
  @endfor
</section>
`)
