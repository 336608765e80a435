@import dev.xokepoint.console.servers.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param ServerPage page
@param ToolCard card
<article class="card tool">
  <div class="heading">
    <h3>@template.parts.text(card.tool().name())</h3>
    @template.servers.badge(card.tool().status())
    @if(card.suspended())@template.servers.badge("suspended")@endif
    @if(!card.settings().enabled())@template.servers.badge("disabled")@endif
    @if(!card.consequence().isEmpty())<small>${card.consequence()}</small>@endif
  </div>
  @if(card.tool().problem() != null)<p class="notice bad">@template.parts.text(card.tool().problem())</p>@endif
  @if(card.waits())
    @template.servers.definition(visit, page, card)
  @else
    <details><summary>Definition and actions</summary><div class="inside">@template.servers.definition(visit, page, card)</div></details>
  @endif
  @template.servers.mappings(visit, page, card)
</article>
