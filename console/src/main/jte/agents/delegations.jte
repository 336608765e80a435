@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param DelegationPages.Listing page
!{Head head = page.head(); String kind = visit.query().text("kind");}
@template.agents.frame(visit = visit, head = head, tab = "Delegations", content = @`
<div class="beside">
  <div class="card">
    @if(head.delegations() == 0)
      @template.parts.empty(title = "Nobody delegates to this agent", content = @`It can act only for a subject who delegates to it, alone or through a group.`)
    @else
      @template.agents.search(visit = visit, label = "Find a subject or group", content = @`
        <select name="kind" aria-label="Show">
          <option value="">All kinds</option>
          @template.agents.option(kind, "delegation", "Subjects")
          @template.agents.option(kind, "group_delegation", "Groups")
          @template.agents.option(kind, "consent", "Consents")
        </select>
      `)
      @if(page.delegations().pager().total() == 0)
        @template.parts.empty(title = "No delegation matches", content = @`A subject may still delegate through a group. <a href="${head.url("/delegations")}">Show them all</a>`)
      @else
        <table class="stacks">
          <thead><tr><th>Acts for</th><th>Expires</th>@if(visit.isAdmin())<th><span class="unseen-label">Actions</span></th>@endif</tr></thead>
          <tbody>
            @for(DelegationPages.Row row : page.delegations().rows())
              <tr>
                <th scope="row" class="whole-line">
                  @template.parts.text(row.name())
                  @if(row.field().equals("group"))<span class="badge">group</span>@endif
                  @if(row.consented() != null)<span class="badge">consent</span> <small>@template.parts.time(row.consented())</small>@endif
                </th>
                <td data-label="Expires">@template.agents.expiry(row.expires(), page.now())</td>
                @if(visit.isAdmin())
                  <td class="last"><div class="actions">
                    @template.parts.change(action = head.url("/delegations/revoke"), button = "Revoke", look = "quiet", inline = true, content = @`
                      <input type="hidden" name="field" value="${row.field()}">
                      <input type="hidden" name="name" value="${row.name()}">
                      <input type="hidden" name="next" value="${page.delegations().here()}">
                    `)
                  </div></td>
                @endif
              </tr>
            @endfor
          </tbody>
        </table>
        @template.paging.pager(page.delegations().pager())
      @endif
    @endif
  </div>
  @if(visit.isAdmin())
    <section class="card">
      <h2>Add a delegation</h2>
      @template.parts.change(action = head.url("/delegations"), button = "Delegate", content = @`
        <fieldset class="actions">
          <legend>From</legend>
          <label class="choice"><input type="radio" name="field" value="subject" checked>A subject</label>
          <label class="choice"><input type="radio" name="field" value="group">A group</label>
        </fieldset>
        <label>Who <small>As connection/id. Without a connection, it is at local.</small>
          <input name="name" value="${visit.query().text("subject")}" required autocomplete="off" spellcheck="false">
        </label>
        @template.agents.expires()
      `)
    </section>
  @endif
</div>
`)
