@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param EnforcePages.Summary page
@if(page.calls() == 0)
  <p>No call in this period would have been denied.</p>
@else
  <p><a href="${page.records()}">${Words.count(page.calls(), "call")}</a> ran only because the agent is report-only.</p>
  <table class="stacks">
    <thead><tr><th>Tool</th><th>Reason</th><th class="number">Calls</th><th>Latest</th></tr></thead>
    <tbody>
      @for(var problem : page.shown())
        <tr>
          <th scope="row" class="whole-line">@template.agents.tool(problem.server(), problem.tool())</th>
          <td>${Words.spaced(problem.cause())}</td>
          <td class="number" data-label="Calls">${Words.number(problem.calls())}</td>
          <td><a href="${Links.record(problem.referenceCode())}">@template.parts.time(problem.last())</a></td>
        </tr>
      @endfor
    </tbody>
  </table>
  @if(page.causes() > page.shown().size())<p class="muted">And ${Words.count(page.causes() - page.shown().size(), "rarer cause")}.</p>@endif
@endif
