@import dev.xokepoint.catalog.explain.Records
@import dev.xokepoint.console.investigate.*
@param dev.xokepoint.console.web.Visit visit
@param Listed<Records.Page> page
@template.investigate.list(visit = visit, page = page, content = @`
<section class="card" aria-label="Records">
  @if(page.filters().isOlderPage())
    <p class="muted">An older page, which stays as it is. <a href="${page.filters().with("after", "").url()}">Back to the newest</a></p>
    @template.investigate.rows(visit, page)
  @elseif(page.answer().isMistaken())
    @template.investigate.rows(visit, page)
  @else
    <div class="heading">
      <span class="badge good" id="live-state">Live</span><small>Newest first. Follow a value to see only its records.</small>
      <div class="actions"><button id="live-pause">Pause</button></div>
    </div>
    <div data-live="2000" hx-get="${page.filters().url()}" hx-trigger="refresh" hx-sync="this:drop">@template.investigate.rows(visit, page)</div>
  @endif
</section>
`)
