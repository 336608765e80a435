@import dev.xokepoint.console.web.*
@param Visit visit
@param dev.xokepoint.console.investigate.ChangeView page
!{var record = page.record();}
@template.layout(visit = visit, title = record.referenceCode(), area = "Investigate", assets = java.util.List.of("investigate.css"), content = @`
<div class="heading"><h1>${record.referenceCode()}</h1><span class="badge">CHANGE</span></div>
<div class="notice lead">
  <p>@template.parts.text(record.who()) used <code>@template.parts.text(record.means())</code>${record.change() == null ? ", which left the policy alone." : " to make change " + record.change() + "."}</p>
  <p>@template.parts.time(record.time())</p>
</div>
<section class="card" aria-labelledby="steps">
  <h2 id="steps">What was done</h2>
  @template.parts.steps(record.steps())
  @if(record.stepsInAll() > record.steps().size())
    <p class="muted">The record keeps the first ${Words.number(record.steps().size())} of ${Words.count(record.stepsInAll(), "step")}.</p>
  @endif
  <div class="actions">
    @if(record.change() != null)
      <a class="button" href="${Links.change(record.change())}">See it in the history</a>
    @endif
    <a class="button" href="${Links.records("kind", "change", "subject", record.who())}">All of their changes</a>
    @if(page.author().isOpenTo(visit))
      @template.parts.suspension(visit, "subject", record.who(), page.author().suspended(), Links.record(record.referenceCode()))
    @endif
  </div>
</section>
`)
