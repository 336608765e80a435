@import dev.xokepoint.console.investigate.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param Listed<?> page
@param gg.jte.Content content
!{Filters filters = page.filters(); boolean records = filters.path().equals("/records");}
@template.layout(visit = visit, title = records ? "Records" : "Problems", area = "Investigate", assets = java.util.List.of("investigate.css", "live.js"), content = @`
<div class="heading"><h1>Investigate</h1></div>
<nav class="tabs" aria-label="Investigate">
  <a href="${filters.on("/records").url()}" aria-current="${records ? "page" : null}">Records</a>
  <a href="${filters.on("/problems").url()}" aria-current="${records ? null : "page"}">Problems</a>
</nav>
<div class="card">
  <details open="${page.answer().isMistaken()}">
    <summary>Filters</summary>
    <form class="fields filters" action="${filters.path()}" aria-label="Filters">
      <div class="row">
        @template.investigate.choice(filters, "Verdict", "verdict", Filters.VERDICTS)
        @if(records)
          @template.investigate.choice(filters, "Reason", "reason", Filters.REASONS)
          @template.investigate.field(filters, "Subject", "subject", "connection/id")
        @endif
        @template.investigate.field(filters, "Agent", "agent", "")
        @template.investigate.field(filters, "Server", "server", "")
        @if(records)
          @template.investigate.field(filters, "Tool", "tool", "")
          @template.investigate.field(filters, "Resource", "resource", "Its id")
          @template.investigate.field(filters, "Trace id", "trace", "")
          @template.investigate.choice(filters, "Kind", "kind", java.util.List.of("call", "change"))
        @endif
        @template.investigate.field(filters, "Since", "since", "15m, 7d, or a time")
        @template.investigate.field(filters, "Rows", "limit", "50")
      </div>
      <div class="actions"><button class="primary">Search</button></div>
    </form>
  </details>
  @if(!filters.names().isEmpty())
    <ul class="chips" aria-label="Filters in use">
      @for(String name : filters.names())
        <li><a href="${filters.with(name, "").url()}"><span class="unseen-label">Remove filter </span>@template.parts.text(name) <strong>@template.parts.text(filters.get(name))</strong> <span aria-hidden="true">×</span></a></li>
      @endfor
    </ul>
  @endif
</div>
${content}
`)
