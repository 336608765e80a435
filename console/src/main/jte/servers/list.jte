@import dev.xokepoint.console.servers.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param ServerList page
@template.layout(visit = visit, title = "Servers", area = "Servers", assets = java.util.List.of("servers.css"), content = @`
<div class="heading">
  <h1>Servers</h1>
  @if(visit.isAdmin() && page.servers().size() > 5)<div class="actions"><a class="button" href="#add">Add a server</a></div>@endif
  <p>The MCP servers behind the gateway. A model sees only the tools that you have approved.</p>
</div>
<div class="card">
  @if(page.servers().size() > 10 || page.pager().number() > 1 || !page.filter().isEmpty())
    <form class="filters" action="/servers"><input type="search" name="name" value="${page.filter()}" aria-label="Server's name" placeholder="Server's name"><button>Filter</button></form>
  @endif
  @if(!page.servers().isEmpty())
    <table class="stacks">
      <thead><tr><th>Server</th><th>State</th><th>URL</th><th class="number">Approved</th><th class="number">Waiting</th></tr></thead>
      <tbody>
        @for(ServerState server : page.servers())
          <tr>
            <th scope="row"><a href="${Links.server(server.name())}">${server.name()}</a></th>
            <td>@template.servers.badge(server.state())</td>
            <td class="mono muted">@template.parts.text(server.server().url())</td>
            <td class="number" data-label="Approved">${Words.number(server.approved())}</td>
            <td class="number">@if(server.waiting() > 0)<a href="${Links.of(Links.server(server.name()), "status", "waiting")}">${Words.number(server.waiting())} to review</a>@endif</td>
          </tr>
        @endfor
      </tbody>
    </table>
    @template.paging.pager(page.pager())
  @elseif(page.filter().isEmpty())
    @template.parts.empty(title = "No servers yet", content = @`${visit.isAdmin() ? "Add one below by its URL, then review its tools." : "An admin can add one by its URL."}`)
  @else
    @template.parts.empty(title = "No server has that name", content = @`<a href="/servers">Show all servers</a>`)
  @endif
</div>
@if(visit.isAdmin())
  <section class="card" id="add">
    <h2>Add a server</h2>
    @template.parts.change(action = "/servers", button = "Add server", content = @`
      <div class="row">
        <label>Name <input name="name" required autocomplete="off" spellcheck="false" placeholder="github"></label>
        <label>URL <input name="url" type="url" required autocomplete="off" placeholder="https://mcp.example.com/mcp"></label>
        <label>Bearer token
          <select name="bearerSecret"><option value="">None</option>@for(String secret : page.secrets())<option>${secret}</option>@endfor</select>
        </label>
      </div>
      <small>If the server needs a token, first store it as a <a href="/secrets">secret</a>. It is sent only after you confirm the plan.</small>
    `)
  </section>
@endif
`)
