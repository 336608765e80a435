@import dev.xokepoint.catalog.explain.*
@import dev.xokepoint.console.investigate.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param Listed<Records.Page> page
!{Filters filters = page.filters(); Records.Page found = page.answer().value();}
@if(found == null)
  @template.investigate.missing(page.answer())
@elseif(found.records().isEmpty() && found.next() != null)
  @template.parts.empty(title = "No match so far", content = @`The search stopped before the oldest record. <a href="${filters.with("after", found.next()).url()}">Look further back</a>`)
@elseif(found.records().isEmpty() && filters.isOlderPage())
  @template.parts.empty(title = "No older records", content = @`The page before had the last.`)
@elseif(found.records().isEmpty() && filters.names().isEmpty())
  @template.parts.empty(title = "No records yet", content = @`Every tool call and every change shows here. The <a href="/">overview</a> has the first steps.`)
@elseif(found.records().isEmpty())
  @template.parts.empty(title = "No record matches", content = @`Names must match exactly. Remove a filter, or <a href="/records">see all records</a>.`)
@else
  <table class="stacks records">
    <thead><tr><th scope="col">Record</th><th scope="col">Verdict</th><th scope="col">Subject</th><th scope="col">Agent</th><th scope="col">Server</th><th scope="col">Tool</th></tr></thead>
    <tbody>
      @for(Shown shown : found.records())
        @if(shown instanceof Explanation call)
          <tr>
            <td>@template.investigate.code(call.referenceCode(), call.time())</td>
            <td>
              <a href="${filters.with("verdict", call.verdict().toLowerCase(java.util.Locale.ROOT)).url()}" title="Only this verdict">@template.parts.verdict(call.verdict())</a>
              @if(call.reason() == null)
                <small>${Words.spaced(call.outcome())}</small>
              @else
                <small><a class="narrows" href="${filters.with("reason", call.reason()).url()}" title="Only this reason">${Words.spaced(call.reason())}</a></small>
              @endif
            </td>
            <td>@template.investigate.narrow(filters, "subject", call.subject())</td>
            <td data-label="${call.agent().isEmpty() ? null : "via"}">@template.investigate.narrow(filters, "agent", call.agent())</td>
            <td data-label="at">@template.investigate.narrow(filters, "server", call.server())</td>
            <td>@template.investigate.narrow(filters, "tool", call.tool())</td>
          </tr>
        @elseif(shown instanceof ChangeRecord change)
          !{Filters changes = filters.with("kind", "change");}
          <tr>
            <td>@template.investigate.code(change.referenceCode(), change.time())</td>
            <td><a href="${changes.url()}" title="Only changes"><span class="badge">CHANGE</span></a> <small>@template.parts.text(change.means())</small></td>
            <td>@template.investigate.narrow(changes, "subject", change.who())</td>
            <td colspan="3" class="muted">
              @for(var step : change.steps().stream().limit(1).toList())
                ${step.action()} ${Words.spaced(step.kind())} @template.parts.text(step.name())${change.stepsInAll() > 1 ? " and " + Words.number(change.stepsInAll() - 1) + " more" : ""}
              @endfor
            </td>
          </tr>
        @endif
      @endfor
    </tbody>
  </table>
  @if(found.next() != null)
    <div class="actions pager"><a class="button" href="${filters.with("after", found.next()).url()}">Older records</a></div>
  @endif
@endif
