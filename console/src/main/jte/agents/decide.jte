@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param Replayed page
<div class="decide">
  <div class="part">@template.agents.finding(page)</div>
  @if(visit.isAdmin())
    @template.agents.switchTo(agent = page.agent(), field = "mode", value = "enforce", button = page.isClear() ? "Switch to enforce" : "Switch to enforce anyway", look = page.isClear() ? "primary" : "danger")
  @endif
</div>
@template.agents.effects(page)
