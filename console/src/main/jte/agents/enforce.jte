@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param EnforcePages.Frame page
!{Head head = page.head();}
@template.agents.frame(visit = visit, head = head, tab = "Enforce", content = @`
@if(!head.agent().reportOnly())
  <div class="card">@template.parts.empty(title = "This agent enforces already", content = @`<a href="${Links.records("agent", head.name(), "verdict", "DENY")}">See the calls that it was denied</a>`)</div>
@else
  <form class="sift">
    <select name="days" aria-label="Calls to judge by">
      @template.agents.option(page.days(), "1", "The last 24 hours")
      @template.agents.option(page.days(), "7", "The last 7 days")
      @template.agents.option(page.days(), "30", "The last 30 days")
      @template.agents.option(page.days(), "all", "All recorded calls")
    </select>
    <button>Show</button>
  </form>
  <section class="card">
    <h2>1. What would have been denied</h2>
    <div class="part" hx-get="${Links.of(head.url("/enforce/summary"), "days", page.days())}" hx-trigger="load"><p class="muted">Counting…</p></div>
  </section>
  <section class="card">
    <h2>2. Grant what it needs</h2>
    <p class="muted">The least grants that cover those calls. They show what the agent did, which may be more than it should do.</p>
    <div><button hx-get="${Links.of(head.url("/enforce/suggestion"), "days", page.days())}" hx-target="next .part">Suggest grants</button></div>
    <div class="part" aria-live="polite"></div>
  </section>
  <section class="card">
    <h2>3. Replay, then enforce</h2>
    <p class="muted">The recorded calls are judged again, as if the agent enforced with the grants that it has now. No tool runs.</p>
    <div><button hx-post="${head.url("/enforce/replay")}" name="days" value="${page.days()}" hx-target="next .part">Replay with the present grants</button></div>
    <div class="part" aria-live="polite"></div>
  </section>
@endif
`)
