@import dev.xokepoint.console.web.*
@param Visit visit
@param java.util.List<String> page
@template.layout(visit = visit, title = "Find a record", area = "Investigate", content = @`
<div class="heading"><h1>Find a record</h1></div>
<div class="card">
  @if(page.isEmpty())
    @template.parts.empty(title = "That holds no reference code", content = @`One looks like <code>XK-7H2M-9QRT-C4WD</code>, and is in every refusal that an agent gets. Paste the whole message, or <a href="/records?verdict=deny">look through the denials</a>.`)
  @else
    <p>That holds ${page.size()} reference codes.</p>
    <ul>@for(String code : page)<li><a class="mono" href="${Links.record(code)}">${code}</a></li>@endfor</ul>
  @endif
</div>
`)
