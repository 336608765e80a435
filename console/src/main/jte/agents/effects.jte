@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Replayed page
@if(!page.shown().isEmpty())
  <table class="stacks">
    <thead><tr><th>Tool</th><th>Was</th><th>Would be</th><th class="number">Calls</th><th>Latest</th></tr></thead>
    <tbody>
      @for(var group : page.shown())
        !{var effect = group.example().effect();}
        <tr>
          <th scope="row" class="whole-line">@template.agents.tool(effect.server(), effect.tool())</th>
          <td data-label="Was">@template.parts.verdict(effect.verdict())</td>
          <td data-label="Would be">@template.parts.verdict(effect.draftVerdict()) <small>@template.parts.text(group.example().detail())</small></td>
          <td class="number" data-label="Calls">${Words.number(group.calls())}</td>
          <td><a href="${Links.record(group.example().referenceCode())}">@template.parts.time(group.example().time())</a></td>
        </tr>
      @endfor
    </tbody>
  </table>
  @if(page.report().groups().size() > page.shown().size())<p class="muted">And ${Words.count(page.report().groups().size() - page.shown().size(), "more row")}, which the command <code>replay</code> lists.</p>@endif
@endif
