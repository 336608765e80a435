@import dev.xokepoint.console.investigate.*
@import dev.xokepoint.console.web.*
@param CallView page
!{var call = page.call();}
<section class="card" aria-labelledby="facts">
  <h2 id="facts">Details</h2>
  <dl class="facts">
    @if(call.reason() != null)
      <dt>Reason</dt><dd><a href="${Links.records("reason", call.reason())}">${Words.spaced(call.reason())}</a></dd>
    @endif
    @if(!call.resources().isEmpty())
      <dt>Resources</dt>
      <dd>
        @for(var resource : page.resources())
          <p>
            @template.parts.text(resource.type()) <a href="${Links.records("resource", resource.id())}">@template.parts.text(resource.id())</a>
            @if(page.judgedResources())
              <span class="badge ${resource.granted() ? "good" : "bad"}">${resource.granted() ? "granted" : "not granted"}</span>
            @endif
          </p>
        @endfor
        @if(call.resources().size() > page.resources().size())
          <p class="muted">And ${call.resources().size() - page.resources().size()} more, which <code>xokepoint explain</code> lists.</p>
        @endif
      </dd>
    @endif
    <dt>Arguments</dt>
    <dd>
      @if(call.recordedArguments() == null)
        <span class="muted">None recorded. A server's <code>recordArgs</code> names those to keep.</span>
      @else
        <code>@template.parts.text(call.recordedArguments().toString())</code>
      @endif
    </dd>
    @template.investigate.fact(name = "Outcome", value = Words.spaced(call.outcome()) + (call.outcomeDetail() == null ? "" : ": " + call.outcomeDetail()))
    @template.investigate.fact(name = "Too late", value = call.overtaken())
    @template.investigate.fact(name = "Mode", value = call.reportOnly() ? "report-only" : "")
    @template.investigate.fact(name = "Groups", value = String.join(", ", call.groups()))
    @template.investigate.fact(name = "Gateway", value = call.gateway() == null ? "Xokepoint's own" : call.gateway())
    @template.investigate.fact(name = "Source", value = call.sourceAddress())
    @template.investigate.fact(name = "Token id", value = call.tokenId())
    @template.investigate.fact(name = "Issued by", value = call.tokenIssuer())
    @template.investigate.fact(name = "Stands for", value = call.unsampled() == null ? "" : Words.count(call.unsampled(), "more request") + " with no valid token")
    @if(!call.traceId().isEmpty())
      <dt>Trace</dt>
      <dd>
        <a class="mono" href="${Links.records("trace", call.traceId())}" title="The records of this trace">${call.traceId()}</a>
        @if(!page.traceUrl().isEmpty())
          <p><a href="${page.traceUrl()}" rel="noreferrer">Open the trace</a></p>
        @endif
      </dd>
    @endif
  </dl>
</section>
