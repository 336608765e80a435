@import dev.xokepoint.console.history.ChangePage
@import dev.xokepoint.console.web.*
@param Visit visit
@param dev.xokepoint.catalog.history.Log.Page page
@template.layout(visit = visit, title = "History", area = "History", content = @`
<div class="heading"><h1>History</h1><p>Every change, the newest first. Open one to see what it did, or to roll back to it.</p></div>
<div class="card">
  @if(page.changes().isEmpty())
    @template.parts.empty(title = "No earlier changes", content = @`<a href="/history">Show the newest</a>`)
  @else
    <table class="stacks">
      <thead><tr><th>Change</th><th>When</th><th>Who</th><th>Means</th><th>What</th></tr></thead>
      <tbody>
        @for(var entry : page.changes())
          <tr>
            <th scope="row"><a href="${Links.change(entry.change())}">Change ${entry.change()}</a>@if(!entry.inForce()) <span class="badge warn">not in force yet</span>@endif</th>
            <td class="muted">@template.parts.time(entry.time())</td>
            <td>@template.parts.text(entry.who())</td>
            <td><span class="badge">${entry.means()}</span></td>
            <td>${ChangePage.summary(entry)}</td>
          </tr>
        @endfor
      </tbody>
    </table>
    @if(page.next() != null || visit.query().has("before"))
      <nav class="actions" aria-label="Pages">
        @if(visit.query().has("before"))<a class="button" href="/history">Newest</a>@endif
        @if(page.next() != null)<a class="button" rel="next" href="${Links.of("/history", "before", page.next().toString())}">Older</a>@endif
      </nav>
    @endif
  @endif
</div>
`)
