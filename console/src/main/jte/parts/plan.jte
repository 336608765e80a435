@param dev.xokepoint.console.web.Visit visit
@param dev.xokepoint.console.web.Visit.Question page
!{var steps = page.plan().steps();}
<dialog aria-label="Plan">
  <h2 tabindex="-1" autofocus>${page.title()}?</h2>
  @if(page.stale())
    <p class="notice warn">The catalog changed meanwhile, so nothing was done. This is the plan now.</p>
  @endif
  @if(steps.isEmpty())
    <p>This would change nothing.</p>
  @else
    @template.parts.steps(steps)
  @endif
  @for(String warning : page.plan().warnings().stream().limit(20).toList())
    <p class="notice warn">@template.parts.text(warning)</p>
  @endfor
  @if(page.plan().warnings().size() > 20)
    <p class="notice warn">And ${dev.xokepoint.console.web.Words.count(page.plan().warnings().size() - 20, "more warning")}.</p>
  @endif
  <div class="actions">
    @if(!steps.isEmpty())
      <button class="primary" name="plan" value="${page.plan().digest()}">${page.title()}</button>
    @endif
    <button type="button" data-closes>${steps.isEmpty() ? "Close" : "Cancel"}</button>
  </div>
</dialog>
