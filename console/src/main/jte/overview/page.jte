@import dev.xokepoint.catalog.explain.Range
@import dev.xokepoint.console.overview.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param Overview page
@template.layout(visit = visit, title = "Overview", area = "Overview", assets = java.util.List.of("uplot.css", "overview.css", "uplot.js", "charts.js", "live.js"), content = @`
<div class="heading"><h1>Overview</h1></div>
<section class="card inbox" aria-labelledby="inbox">
  <h2 id="inbox">Needs a person</h2>
  <div>
    @template.overview.lines(visit, page.held())
    @if(visit.isResponder())
      <div data-loading hx-get="${Links.of("/overview/blocks", "all", page.all())}" hx-trigger="load" hx-swap="outerHTML"></div>
    @endif
    @template.overview.lines(visit, page.waiting())
    @if(visit.isResponder())
      <div data-loading hx-get="${Links.of("/overview/trials", "all", page.all())}" hx-trigger="load" hx-swap="outerHTML"></div>
    @endif
    <p class="looking muted">Looking at the records…</p>
    <p class="calm muted">Nothing. Tools to review, drift and suspensions show here${visit.isResponder() ? ", and so do blocks and agents that are ready to enforce" : ""}.</p>
  </div>
</section>
@if(!page.firstSteps().isEmpty())
  <section class="card" aria-labelledby="first">
    <h2 id="first">First steps</h2>
    <ol class="first">
      @for(FirstStep step : page.firstSteps())
        <li>
          <p><a href="${step.href()}">${step.title()}</a> <span class="badge good" hidden="${!step.done()}">done</span></p>
          <p class="muted">${step.text()}</p>
        </li>
      @endfor
    </ol>
    <p class="muted">Then <code>xokepoint connect</code> prints a client's set-up, and its calls show here.</p>
  </section>
@elseif(visit.isResponder())
  <nav class="tabs" id="range" aria-label="Range">
    @for(Range range : Range.values())
      <a href="${Links.of("/#range", "range", range.word(), "all", page.all())}" aria-current="${range == page.range() ? "true" : null}">Last ${range.word()}</a>
    @endfor
  </nav>
  <div id="activity" hx-get="${Links.of("/overview/activity", "range", page.range().word())}" hx-trigger="load">
    <p class="card counting muted">Counting calls…</p>
  </div>
@endif
<section class="card" aria-labelledby="health">
  <h2 id="health" tabindex="-1">Health</h2>
  <div data-live="10000" hx-get="/overview/health" hx-trigger="load, refresh" hx-sync="this:drop"><p class="muted">Asking each part…</p></div>
</section>
`)
