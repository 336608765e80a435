@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param AgentPages.Listing page
@template.layout(visit = visit, title = "Agents", area = "Agents", assets = java.util.List.of("agents.css"), content = @`
<div class="heading"><h1>Agents</h1><p>The software that calls tools, for the subjects who delegate to it.</p></div>
<div class="beside">
  <div class="card">
    @if(page.any())
      @template.agents.search(visit = visit, label = "Find an agent", content = @`
        <select name="state" aria-label="State">
          <option value="">Any state</option>
          @for(String state : java.util.List.of("enforce", "report-only", "enabled", "disabled", "suspended"))@template.agents.option(chosen = visit.query().text("state"), value = state)@endfor
        </select>
      `)
    @endif
    @if(!page.any())
      @template.parts.empty(title = "No agents yet", content = @`Until one is added, the gateway refuses every call.`)
    @elseif(page.agents().pager().total() == 0)
      @template.parts.empty(title = "No agent matches", content = @`<a href="/agents">Show them all</a>`)
    @else
      <table class="stacks">
        <thead><tr><th>Agent</th><th>State</th><th class="number">Delegations</th><th class="number">Grants</th></tr></thead>
        <tbody>
          @for(Head head : page.agents().rows())
            <tr>
              <th scope="row"><a href="${head.url("")}">${head.name()}</a></th>
              <td class="ends-line">@template.agents.badges(head)</td>
              <td class="number" data-label="Delegations">${Words.number(head.delegations())}</td>
              <td class="number" data-label="Grants">${Words.number(head.grants())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
      @template.paging.pager(page.agents().pager())
    @endif
  </div>
  @if(visit.isAdmin())
    <section class="card">
      <h2>Add an agent</h2>
      @template.parts.change(action = "/agents", button = "Add agent", content = @`
        <label>Name <input name="name" required autocomplete="off" spellcheck="false"></label>
        <fieldset>
          <legend>Mode</legend>
          <label class="choice"><input type="radio" name="mode" value="enforce" checked><span>Enforce <small>It can call only what it is granted.</small></span></label>
          <label class="choice"><input type="radio" name="mode" value="report-only"><span>Report-only <small>It can call any approved tool. What would be denied is recorded.</small></span></label>
        </fieldset>
      `)
    </section>
  @endif
</div>
`)
