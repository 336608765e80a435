@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Suggested page
<input type="hidden" name="days" value="${page.days()}">
<input type="hidden" name="suggested">
<fieldset>
  <legend>Suggested from ${Words.count(page.calls(), "call")}</legend>
  @for(Suggested.Box box : page.boxes())
    <label class="choice">
      <input type="checkbox" name="grant" value="${box.value()}" checked>
      <span><strong>@template.agents.tool(box.grant().server(), box.grant().tool())</strong> @template.agents.resources(box.grant(), 50)</span>
    </label>
  @endfor
  @if(page.leftOut() > 0)<p class="muted">And ${Words.count(page.leftOut(), "more grant")}, which show once these are added.</p>@endif
</fieldset>
<div><button type="button" hx-post="${Links.agent(page.agent())}/enforce/replay" hx-target="next .part">Replay with the ticked grants</button></div>
<div class="part" data-stales></div>
