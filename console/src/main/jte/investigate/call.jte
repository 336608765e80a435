@import dev.xokepoint.console.investigate.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param CallView page
!{var call = page.call(); var policy = page.explained().policy();}
@template.layout(visit = visit, title = call.referenceCode(), area = "Investigate", assets = java.util.List.of("investigate.css"), content = @`
<div class="heading"><h1>${call.referenceCode()}</h1>@template.parts.verdict(call.verdict())</div>
<div class="notice lead ${page.tone()}">
  <p>@template.parts.text(page.sentence())</p>
  <p>${page.ending()} The call came at @template.parts.time(call.time())</p>
</div>
@if(!page.explained().remedies().isEmpty())
  @template.investigate.fix(visit, page)
@endif
<div class="columns">
  <section class="card" aria-labelledby="parties">
    <h2 id="parties">Who called what</h2>
    <ul class="parties">
      @for(Party party : page.parties())
        <li>
          <div>
            <small>${party.kind()} · <a href="${party.records()}" aria-label="records of this ${party.kind()}">records</a></small>
            <p>
              @if(party.href().isEmpty())
                @template.parts.text(party.name())
              @else
                <a href="${party.href()}">@template.parts.text(party.name())</a>
              @endif
              @if(party.suspended())
                <span class="badge bad">suspended</span>
              @endif
            </p>
          </div>
          @if(party.isOpenTo(visit))
            @template.parts.suspension(visit, party.kind(), party.name(), party.suspended(), Links.record(call.referenceCode()))
          @endif
        </li>
      @endfor
    </ul>
  </section>
  @template.investigate.facts(page)
</div>
@if(!call.path().isEmpty())
  @template.investigate.path(page)
@endif
@if(policy != null)
  <details class="card policy">
    <summary>The policy then${policy.changedSince().isEmpty() ? "" : ", which has changed since"}</summary>
    <p class="muted">As far as it bore on this call, after <a href="${Links.change(policy.change())}">change ${policy.change()}</a> by @template.parts.text(policy.who())</p>
    @if(!page.configuration().isEmpty())
      <pre>@template.parts.text(page.configuration())</pre>
    @endif
    @if(!policy.changedSince().isEmpty())
      <h2>Changed since</h2>
      @template.parts.steps(policy.changedSince())
    @endif
  </details>
@endif
`)
