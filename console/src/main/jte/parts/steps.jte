@import dev.xokepoint.catalog.change.Step
@import dev.xokepoint.console.web.Words
@param java.util.List<Step> steps
!{int most = 200; long widening = steps.stream().filter(Step::widens).count();}
<p class="muted">${Words.count(steps.size(), "step")}. ${widening == 0 ? "None widens access." : Words.number(widening) + (widening == 1 ? " widens" : " widen") + " access."}</p>
<ul class="steps">
  <%-- In a long plan, those that widen access come first, so that they are the last to be left out. --%>
  @for(Step step : steps.stream().sorted(java.util.Comparator.comparing(each -> steps.size() > most && !each.widens())).limit(most).toList())
    <li class="${step.action()}">
      <span>${step.action()} ${Words.spaced(step.kind())}</span> <strong>@template.parts.text(step.name())</strong>
      @if(step.widens()) <span class="badge warn">widens access</span>@endif
      @if(!step.detail().isEmpty())<code>@template.parts.text(step.detail())</code>@endif
    </li>
  @endfor
</ul>
@if(steps.size() > most)
  <p class="muted">And ${Words.count(steps.size() - most, "more step")}, which the commands <code>plan</code> and <code>history</code> list in full.</p>
@endif
