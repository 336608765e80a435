@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param Suggested page
@for(String warning : page.warnings())<p class="notice warn">@template.parts.text(warning)</p>@endfor
@if(page.boxes().isEmpty())
  <p>There is no grant to add.</p>
@elseif(visit.isAdmin())
  @template.parts.change(action = Links.agent(page.agent()) + "/enforce/suggestion", button = "Add the ticked grants", content = @`@template.agents.boxes(page)`)
@else
  <form class="fields">@template.agents.boxes(page)</form>
@endif
