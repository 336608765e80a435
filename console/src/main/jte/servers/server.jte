@import dev.xokepoint.console.servers.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param ServerPage page
!{ServerState state = page.state(); var undecided = page.undecided();}
@template.layout(visit = visit, title = state.name(), area = "Servers", assets = java.util.List.of("diff.css", "servers.css"), content = @`
<div class="heading">
  <h1>${state.name()}</h1>
  @template.servers.badge(state.state())
  <div class="actions">
    @if(visit.isResponder())<a class="button quiet" href="${Links.records("server", state.name())}">Its calls</a>@endif
    @if(visit.isAdmin())<button hx-post="${page.action("discover")}" hx-target="#notices" hx-sync="this:drop">Discover again</button>@endif
    @template.parts.suspension(visit, "server", state.name(), state.suspended(), page.here())
  </div>
</div>
@if(visit.query().has("discovered"))
  <p class="notice good">The server has answered. Tools that wait for review: ${Words.number(state.waiting())}.</p>
@endif
<div class="card">
  <dl class="facts server">
    <dt>Agents connect to</dt>
    <dd><code>${page.gatewayUrl()}</code> <button class="quiet" type="button" data-copies="${page.gatewayUrl()}">Copy</button></dd>
    <dt>Calls go on to</dt><dd><code>@template.parts.text(state.server().url())</code></dd>
    <dt>Protocol</dt><dd>@template.parts.text(state.protocol())</dd>
    <dt>Credential</dt><dd>${state.credential()}</dd>
  </dl>
</div>
<div class="heading">
  <h2>Tools</h2>
  @if(!state.tools().isEmpty())
    <form class="actions filters" action="${Links.server(state.name())}">
      @if(!page.status().isEmpty())<input type="hidden" name="status" value="${page.status()}">@endif
      <input type="search" name="name" value="${page.filter()}" aria-label="Tool's name" placeholder="Tool's name"><button>Filter</button>
    </form>
  @endif
</div>
@if(!state.tools().isEmpty())
  <nav class="tabs" aria-label="Status">
    @for(ServerPage.Tab tab : page.tabs())<a href="${tab.link()}" aria-current="${tab.current() ? "page" : null}">${tab.label()} <span class="badge">${Words.number(tab.count())}</span></a>@endfor
  </nav>
@endif
@for(ToolCard card : page.cards())
  @template.servers.tool(visit, page, card)
@else
  <div class="card">
    @if(state.listing() == null)
      @template.parts.empty(title = "This server has not been discovered", content = @`“Discover again” fetches its tools, or tells an admin why it cannot.`)
    @elseif(state.tools().isEmpty())
      @template.parts.empty(title = "This server lists no tools", content = @`Once it has some, discover it again.`)
    @elseif(page.status().equals("waiting") && page.filter().isEmpty())
      @template.parts.empty(title = "Nothing waits for review", content = @`<a href="${Links.server(state.name())}">Show all tools</a>, or grant them to an <a href="/agents">agent</a>.`)
    @else
      @template.parts.empty(title = "No tool matches", content = @`<a href="${Links.server(state.name())}">Show all tools</a>`)
    @endif
  </div>
@endfor
@if(visit.isAdmin() && undecided.size() > 1)
  <div class="actions">
    @template.servers.decide(page, undecided, "approve", "Approve all " + undecided.size() + " waiting above")
    @template.servers.decide(page, undecided, "reject", "Reject all " + undecided.size())
  </div>
@endif
@template.paging.pager(page.pager())
`)
