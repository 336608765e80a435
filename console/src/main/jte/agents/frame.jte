@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param Head head
@param String tab
@param gg.jte.Content content
@template.layout(visit = visit, title = head.name() + " · " + tab, area = "Agents", assets = java.util.List.of("agents.css", "agents.js"), content = @`
<div class="heading">
  <h1>${head.name()}</h1>
  @template.agents.badges(head)
  <div class="actions">
    @if(visit.isResponder())<a class="button quiet" href="${Links.records("agent", head.name())}">Its calls</a>@endif
    @template.parts.suspension(visit, "agent", head.name(), head.suspended(), head.url(""))
  </div>
</div>
@if(head.suspended())<p class="notice bad">This agent is suspended. All of its calls are refused until an admin resumes it.</p>@endif
<nav class="tabs" aria-label="Agent">
  <a href="${head.url("")}" aria-current="${tab.equals("Settings") ? "page" : null}">Settings</a>
  <a href="${head.url("/delegations")}" aria-current="${tab.equals("Delegations") ? "page" : null}">Delegations <span class="badge">${Words.number(head.delegations())}</span></a>
  <a href="${head.url("/grants")}" aria-current="${tab.equals("Grants") ? "page" : null}">Grants <span class="badge">${Words.number(head.grants())}</span></a>
  @if(visit.isAdmin())
    <a href="${head.url("/try")}" aria-current="${tab.equals("Try a call") ? "page" : null}">Try a call</a>
    <a href="${head.url("/token")}" aria-current="${tab.equals("Token") ? "page" : null}">Token</a>
  @endif
  @if(visit.isResponder() && (head.agent().reportOnly() || tab.equals("Enforce")))
    <a href="${head.url("/enforce")}" aria-current="${tab.equals("Enforce") ? "page" : null}">Enforce</a>
  @endif
</nav>
${content}
`)
