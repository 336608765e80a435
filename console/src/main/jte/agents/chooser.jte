@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param Chooser page
@param String question
<section class="card">
  <h2>${question}</h2>
  @if(!page.servers().isEmpty())
    @template.agents.search(visit = visit, label = "Find a tool", content = @`
      <select name="server" aria-label="Server">
        <option value="">All servers</option>
        @for(String server : page.servers())@template.agents.option(chosen = visit.query().text("server"), value = server)@endfor
      </select>
    `)
  @endif
  @if(page.tools().pager().total() == 0)
    @template.parts.empty(title = "No approved tool here", content = @`A tool shows once its server is added and its definition is approved, under <a href="/servers">Servers</a>.`)
  @else
    <table class="stacks">
      <thead><tr><th>Tool</th><th>What it does</th></tr></thead>
      <tbody>
        @for(Chooser.Row row : page.tools().rows())
          <tr>
            <th scope="row" class="whole-line"><a href="${row.url()}">@template.agents.tool(row.server(), row.tool())</a>@if(row.granted()) <span class="badge good">granted</span>@endif</th>
            <td class="muted">@template.parts.text(row.description())</td>
          </tr>
        @endfor
      </tbody>
    </table>
    @template.paging.pager(page.tools().pager())
  @endif
</section>
