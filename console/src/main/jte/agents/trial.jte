@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param TrialPages.Trial page
!{ChosenTool tool = page.tool();}
@template.agents.frame(visit = visit, head = page.head(), tab = "Try a call", content = @`
<div class="beside">
  <section class="card">
    <div class="heading">
      <h2>Try @template.agents.tool(tool.server(), tool.name())</h2>
      <div class="actions"><a href="${page.head().url("/try")}">Another tool</a></div>
      <p>The live policy judges the call. No tool runs, and no record is made. Fact sources and your own OpenFGA stores are really asked, with the gateway's credentials.</p>
    </div>
    <form class="fields" method="post" hx-post="${page.head().url("/try")}" hx-target="find .outcome" hx-sync="this:drop">
      <input type="hidden" name="server" value="${tool.server()}">
      <input type="hidden" name="tool" value="${tool.name()}">
      <div class="row">
        <label>Subject <small>As connection/id.</small><input name="subject" value="${page.subject()}" required autocomplete="off" spellcheck="false"></label>
        <label>Groups in its token <small>Optional. One on each line.</small><textarea name="groups" rows="1" spellcheck="false"></textarea></label>
      </div>
      <label>Arguments <small>A JSON object.</small><textarea name="arguments" rows="6" spellcheck="false">${tool.skeleton()}</textarea></label>
      <div class="actions"><button class="primary">Try the call</button></div>
      <div class="outcome" aria-live="polite" data-stales></div>
    </form>
  </section>
  @template.agents.arguments(tool)
</div>
`)
