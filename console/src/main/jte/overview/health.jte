@import dev.xokepoint.catalog.publish.Checkup
@param dev.xokepoint.console.web.Visit visit
@param java.util.List<Checkup.Part> page
<ul class="parts">
  @for(Checkup.Part part : page)
    <li>
      <p><strong>${part.name()}</strong> <span class="badge ${switch (part.state()) { case "healthy" -> "good"; case "failing" -> "bad"; default -> "warn"; }}">${part.state()}</span></p>
      <small>@template.parts.text(part.detail())</small>
    </li>
  @endfor
</ul>
