@import dev.xokepoint.console.servers.*
@param dev.xokepoint.console.web.Visit visit
@param ServerPage page
@param ToolCard card
!{var mappings = card.settings().mappings();}
<details>
  <summary>Resources: ${mappings.isEmpty() ? "none mapped" : String.join(", ", mappings.stream().map(mapping -> mapping.type()).distinct().toList())}</summary>
  <div class="inside">
    <p class="muted">A mapping names a resource from a call's arguments, so that a grant can be limited to some. Grants that exist get <code>any</code> of a new type.</p>
    @for(var mapping : mappings)
      <div class="mapping">
        <span>
          <strong>${mapping.type()}</strong> <code>@template.parts.text(mapping.id())</code>
          @if(mapping.subjectCheck() != null)<small>The subject must be ${mapping.subjectCheck().relation()} in store ${mapping.subjectCheck().store()}.</small>@endif
        </span>
        @if(visit.isAdmin())
          @template.parts.change(action = page.action("mappings/remove"), button = "Remove", look = "quiet", inline = true, content = @`
            <input type="hidden" name="tool" value="${card.tool().name()}"><input type="hidden" name="next" value="${page.here()}">
            <input type="hidden" name="type" value="${mapping.type()}"><input type="hidden" name="id" value="${mapping.id()}">
          `)
        @endif
      </div>
    @endfor
    @if(visit.isAdmin())
      @template.parts.change(action = page.action("mappings"), button = "Add mapping", look = "", checked = true, content = @`
        <input type="hidden" name="tool" value="${card.tool().name()}"><input type="hidden" name="next" value="${page.here()}">
        <div class="row">
          <label>Type <input name="type" required autocomplete="off" spellcheck="false" placeholder="repo"></label>
          <label>Id, in CEL <input class="mono" name="id" required autocomplete="off" spellcheck="false" placeholder="args.owner + '/' + args.repo"></label>
        </div>
      `)
    @endif
  </div>
</details>
