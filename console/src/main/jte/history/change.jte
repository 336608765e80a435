@import dev.xokepoint.console.history.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param ChangePage page
!{var entry = page.entry(); String here = Links.change(entry.change());}
@template.layout(visit = visit, title = "Change " + entry.change(), area = "History", assets = java.util.List.of("diff.css"), content = @`
<div class="heading">
  <h1>Change ${entry.change()}</h1>
  @if(!entry.inForce())<span class="badge warn">not in force yet</span>@endif
  <div class="actions">
    @if(entry.change() > 1)<a class="button quiet" href="${Links.change(entry.change() - 1)}">The change before</a>@endif
    @if(visit.isAdmin() && entry.inForce())@template.parts.change(action = here + "/rollback", button = "Roll back to this change", look = "", inline = true)@endif
  </div>
  @if(visit.isAdmin())<p>A rollback makes the policy what it was just after this change. It restores no approval, secret or suspension.</p>@endif
</div>
<div class="card">
  <dl class="facts">
    <dt>Who</dt><dd>@template.parts.text(entry.who())</dd>
    <dt>When</dt><dd>@template.parts.time(entry.time())</dd>
    <dt>Means</dt><dd>${entry.means()}</dd>
    <dt>What</dt><dd>${ChangePage.summary(entry)}</dd>
  </dl>
</div>
@if(page.counts().size() > 1)
  <nav class="tabs" aria-label="Kind">
    <a href="${here}" aria-current="${page.kind().isEmpty() ? "page" : null}">all <span class="badge">${Words.number(ChangePage.sum(page.counts()))}</span></a>
    @for(var count : page.counts().entrySet())
      <a href="${Links.of(here, "kind", count.getKey())}" aria-current="${page.kind().equals(count.getKey()) ? "page" : null}">${Words.spaced(count.getKey())} <span class="badge">${Words.number(count.getValue())}</span></a>
    @endfor
  </nav>
@endif
@for(StepDiff each : page.steps())
  <article class="card">
    <div class="heading">
      <h2><span class="muted">${each.step().action()} ${Words.spaced(each.step().kind())}</span> @template.parts.text(each.step().name())</h2>
      @if(each.step().widens())<span class="badge warn">widens access</span>@endif
    </div>
    @if(!each.rows().isEmpty())@template.diff.sides(each.rows(), "Before", "After")@endif
    @if(each.leftOut() > 0)<p class="muted">And ${Words.count(each.leftOut(), "more changed line")}.</p>@endif
  </article>
@else
  <div class="card">@template.parts.empty(title = "No steps to show", content = @`What discovery finds is on the page of its <a href="/servers">server</a>.`)</div>
@endfor
@template.paging.pager(page.pager())
`)
