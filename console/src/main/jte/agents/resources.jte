@import dev.xokepoint.console.web.*
@import dev.xokepoint.catalog.items.Item
@param Item.Grant grant
@param int most = 8
@for(var type : grant.resources().entrySet())
  !{Item.Resources granted = type.getValue(); int more = Math.max(0, granted.ids().size() - most) + Math.max(0, granted.under().size() - most);}
  <span class="terms">
    <span class="muted">${type.getKey()}</span>
    @if(granted.any())<span class="badge warn">any</span>@endif
    @for(String id : granted.ids().stream().limit(most).toList())<code>@template.parts.text(id)</code> @endfor
    @for(String path : granted.under().stream().limit(most).toList())<code><span class="muted">under</span> @template.parts.text(path)</code> @endfor
    @if(more > 0)<span class="muted">and ${Words.number(more)} more</span>@endif
  </span>
@endfor
