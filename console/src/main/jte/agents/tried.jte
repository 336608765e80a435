@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param TrialPages.Tried page
!{var call = page.call();}
<section class="answer" aria-label="Verdict">
  <div class="heading">
    @template.parts.verdict(call.verdict())
    <h3>${switch (call.verdict()) { case "ALLOW" -> "The tool would run"; case "WOULD_DENY" -> "The tool would run, but only because the agent is report-only"; default -> "The tool would not run"; }}</h3>
    @if(!page.fix().isEmpty())<div class="actions"><a class="button" href="${page.fix()}">Change this</a></div>@endif
  </div>
  @if(call.reason() != null)
    <p><code>${call.reason()}</code>: @template.parts.text(call.detail())</p>
  @endif
  @if(!call.path().isEmpty())
    <table class="stacks">
      <thead><tr><th>Step</th><th>Result</th><th>Why</th></tr></thead>
      <tbody>
        @for(var step : call.path())
          <tr>
            <th scope="row">${Words.spaced(step.step())}</th>
            <td><span class="badge ${switch (step.result()) { case "passed" -> "good"; case "failed" -> "bad"; case "undecided" -> "blocked"; default -> ""; }}">${Words.spaced(step.result())}</span></td>
            <td>@if(!step.detail().isEmpty())@template.parts.text(step.detail())@endif</td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @for(var resource : call.resources())
    <p class="terms"><span class="muted">${resource.type()}</span> <code>@template.parts.text(resource.id())</code> <span class="badge ${resource.granted() ? "good" : ""}">${resource.granted() ? "granted" : "not granted"}</span></p>
  @endfor
  @if(page.mintable())
    <div><button type="button" hx-post="${Links.agent(page.agent())}/token" hx-target="next div">Get a token to make it for real</button></div>
    <div></div>
  @endif
</section>
