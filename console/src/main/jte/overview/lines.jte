@import dev.xokepoint.catalog.items.Item
@import dev.xokepoint.console.overview.Line
@param dev.xokepoint.console.web.Visit visit
@param java.util.List<Line> page
@if(!page.isEmpty())
  <ul class="lines">
    @for(Line line : page)
      <li>
        <span class="badge ${line.tone()}">${line.label()}</span>
        <p>@template.parts.text(line.text())</p>
        @if(line.href() != null && !line.href().isEmpty())
          <a class="button" href="${line.href()}">${line.step()}</a>
        @elseif(visit.isAdmin() && line.lifts() instanceof Item.Suspension suspension)
          @template.parts.suspension(visit, suspension.key().owner(), suspension.name(), true, "/")
        @elseif(visit.isAdmin() && line.lifts() instanceof Item.Hold)
          @template.parts.change(action = "/restore/confirm", button = line.step(), inline = true)
        @endif
      </li>
    @endfor
  </ul>
@endif
