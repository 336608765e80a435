@import dev.xokepoint.catalog.explain.Activity
@import dev.xokepoint.console.investigate.Lapse
@import dev.xokepoint.console.overview.Charts
@import dev.xokepoint.console.web.*
@param Visit visit
@param Charts page
!{Activity.Period all = page.activity().total();}
<div class="card">
  @if(all.calls() == 0)
    @template.parts.empty(title = "No calls in the last " + page.range().word(), content = @`<code>xokepoint connect</code> prints a client's set-up. Earlier calls are under <a href="/records">Investigate</a>.`)
  @else
    <div class="columns">
      <section class="plot" aria-labelledby="calls">
        <h2 id="calls">${Words.count(all.calls(), "call")}</h2>
        <dl class="totals">
          @for(Charts.Total total : page.totals())
            <div><dt data-series="${total.series()}">${total.name()}</dt><dd><a href="${total.href()}" aria-label="${Words.number(total.calls())} ${total.name()}">${Words.number(total.calls())}</a></dd></div>
          @endfor
        </dl>
        <div data-chart="calls" role="img" aria-label="Calls by verdict over time. The table below has the figures."></div>
      </section>
      <section class="plot" aria-labelledby="latency">
        <h2 id="latency">Latency <small>from the decision to the end of the call, estimated</small></h2>
        <dl class="totals">
          <div><dt data-series="median">Median</dt><dd>${Lapse.of(all.medianMicros())}</dd></div>
          <div><dt data-series="p99">99th percentile</dt><dd>${Lapse.of(all.p99Micros())}</dd></div>
        </dl>
        <div data-chart="latency" role="img" aria-label="Latency over time. The table below has the figures."></div>
      </section>
    </div>
    <details>
      <summary>Show as a table</summary>
      <table class="stacks">
        <thead><tr>
          <th scope="col">From</th>
          @for(Charts.Total total : page.totals())<th scope="col" class="number">${total.name()}</th>@endfor
          <th scope="col" class="number">Median</th><th scope="col" class="number">99th percentile</th>
        </tr></thead>
        <tbody>
          @for(Activity.Period period : page.activity().periods())
            <tr>
              <td>@template.parts.time(period.start())</td>
              <td class="number" data-label="Allowed" data-allow="${period.allow()}">${Words.number(period.allow())}</td>
              <td class="number" data-label="Would deny" data-would_deny="${period.wouldDeny()}">${Words.number(period.wouldDeny())}</td>
              <td class="number" data-label="Denied" data-deny="${period.deny()}">${Words.number(period.deny())}</td>
              <td class="number" data-label="Blocked" data-block="${period.block()}">${Words.number(period.block())}</td>
              <td class="number" data-label="Median" data-median="${period.medianMicros()}">${Lapse.of(period.medianMicros())}</td>
              <td class="number" data-label="99th percentile" data-p99="${period.p99Micros()}">${Lapse.of(period.p99Micros())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </details>
  @endif
</div>
