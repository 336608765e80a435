@import dev.xokepoint.catalog.explain.Problems
@import dev.xokepoint.console.investigate.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param Listed<Problems> page
!{Filters filters = page.filters(); Problems found = page.answer().value();}
@template.investigate.list(visit = visit, page = page, content = @`
<section class="card" aria-label="Problems">
  @if(found == null)
    @template.investigate.missing(page.answer())
  @elseif(found.problems().isEmpty())
    @template.parts.empty(title = "No problems", content = @`No such call was refused, would have been, or failed at its server. <a href="${filters.with("since", "30d").url()}">Look back 30 days</a>`)
  @else
    <p class="muted">Calls that were refused, would have been, or failed at their server, by cause. The most frequent first.</p>
    <table class="stacks records">
      <thead><tr><th scope="col">Cause</th><th scope="col">Calls</th><th scope="col">Agent</th><th scope="col">Server</th><th scope="col">Tool</th><th scope="col">Latest record</th></tr></thead>
      <tbody>
        @for(Problems.Problem problem : found.problems())
          <tr>
            <td><strong>${Words.spaced(problem.cause())}</strong> <small>@template.parts.verdict(problem.verdict())</small></td>
            <td><a href="${filters.recordsOf(problem).url()}">${Words.count(problem.calls(), "call")}</a> <small>since @template.parts.time(problem.first())</small></td>
            <td>@template.investigate.narrow(filters, "agent", problem.agent())</td>
            <td>@template.investigate.narrow(filters, "server", Filters.named(problem.server()))</td>
            <td>@template.parts.text(problem.tool())</td>
            <td>@template.investigate.code(problem.referenceCode(), problem.last())</td>
          </tr>
        @endfor
      </tbody>
    </table>
    @if(found.problemsInAll() > found.problems().size())
      <p class="muted">And ${Words.count(found.problemsInAll() - found.problems().size(), "rarer cause")}. Filter the list, or <a href="${filters.with("limit", "1000").url()}">show up to 1,000</a>.</p>
    @endif
  @endif
</section>
`)
