@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param GrantForm page
!{var grant = page.grant();}
@template.agents.frame(visit = visit, head = page.head(), tab = "Grants", content = @`
<div class="beside">
  <section class="card">
    <h2>${page.held() ? "Edit the grant of" : "Grant"} @template.agents.tool(grant.server(), grant.tool())</h2>
    @template.parts.change(action = page.head().url("/grant"), button = "Save grant", checked = true, content = @`
      <input type="hidden" name="server" value="${grant.server()}">
      <input type="hidden" name="tool" value="${grant.tool()}">
      @for(String id : page.spaced())<input type="hidden" name="spaced" value="${id}">@endfor
      <input type="hidden" name="seen" value="${page.seen()}">
      @for(GrantForm.Type type : page.types())
        <fieldset class="resources">
          <legend>Resources of type ${type.name()}</legend>
          <input type="hidden" name="type" value="${type.name()}">
          <p class="muted">A call names them by <code>@template.parts.text(String.join(", ", type.expressions()))</code>.</p>
          <label class="choice"><input type="checkbox" name="any.${type.name()}" checked="${type.granted().any()}">Any ${type.name()}</label>
          <div class="row">
            <label>Ids <small>One on each line.</small><textarea name="ids.${type.name()}" rows="4" spellcheck="false">${String.join("\n", type.granted().ids())}</textarea></label>
            <label>Anything under <small>Paths, one on each line.</small><textarea name="under.${type.name()}" rows="4" spellcheck="false">${String.join("\n", type.granted().under())}</textarea></label>
          </div>
        </fieldset>
      @else
        <p class="muted">This tool maps no resources, so only conditions limit its calls. Mappings are set on <a href="${Links.server(grant.server())}">its server</a>.</p>
      @endfor
      <fieldset>
        <legend>Conditions</legend>
        <p class="muted">All must hold. Each is CEL, over <code>args</code>, <code>subject</code>, <code>agent</code>, <code>tool</code>@for(String fact : page.facts()), <code>facts.${fact}</code>@endfor and <code>now</code>, such as <code>subject.id == "local/alice"</code>.</p>
        @for(var condition : grant.conditions())@template.agents.condition(condition.name(), condition.require())@endfor
        <template id="condition">@template.agents.condition()</template>
        <div><button type="button" id="adds-condition">Add a condition</button></div>
      </fieldset>
      @template.agents.expires(grant.expires())
    `)
  </section>
  @template.agents.arguments(page.tool())
</div>
`)
