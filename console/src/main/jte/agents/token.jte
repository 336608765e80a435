@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param TrialPages.Token page
<div class="answer">
  <p class="notice good">This token for @template.parts.text(page.minted().subject()) is shown only now. It expires at @template.parts.time(page.minted().expires()).</p>
  @for(String warning : page.minted().warnings())<p class="notice warn">@template.parts.text(warning)</p>@endfor
  @template.agents.copy("Token", "Copy token", page.minted().token())
  @template.agents.copy("The server's URL", "Copy URL", page.minted().audience())
  @template.agents.copy(page.tool().isEmpty() ? "List its tools" : "Make the call, which runs the tool if it is allowed", "Copy command", page.curl())
  @if(page.tool().isEmpty())<p class="muted">For a command that calls a tool, <a href="${Links.agent(page.minted().agent())}/try">try a call</a> first.</p>@endif
</div>
