@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param GrantPages.Listing page
!{Head head = page.head();}
@template.agents.frame(visit = visit, head = head, tab = "Grants", content = @`
<div class="card">
  @if(head.grants() == 0)
    @template.parts.empty(title = "No grants yet", content = @`A grant lets this agent call one tool, on listed resources, under conditions.`)
    @if(visit.isAdmin())<div class="actions centred"><a class="button primary" href="${head.url("/grant")}">Add a grant</a></div>@endif
  @else
    <div class="heading">
      @template.agents.search(visit = visit, label = "Find a server or tool")
      @if(visit.isAdmin())<div class="actions"><a class="button primary" href="${head.url("/grant")}">Add a grant</a></div>@endif
    </div>
    @if(page.grants().pager().total() == 0)
      @template.parts.empty(title = "No grant matches", content = @`<a href="${head.url("/grants")}">Show them all</a>`)
    @else
      <table class="stacks">
        <thead><tr><th>Tool</th><th>Resources and conditions</th><th>Expires</th>@if(visit.isAdmin())<th><span class="unseen-label">Actions</span></th>@endif</tr></thead>
        <tbody>
          @for(GrantPages.Row row : page.grants().rows())
            !{var grant = row.grant();}
            <tr>
              <th scope="row" class="whole-line">
                @template.agents.tool(grant.server(), grant.tool())
                @if(!row.approved())<a class="badge warn" href="${Links.server(grant.server())}">not approved</a>@endif
              </th>
              <td class="whole-line">
                @template.agents.resources(grant)
                @for(var condition : grant.conditions())
                  <span class="terms"><span class="muted">${condition.name()}</span> <code>@template.parts.text(condition.require())</code></span>
                @endfor
                @if(grant.resources().isEmpty() && grant.conditions().isEmpty())<span class="muted">Any call</span>@endif
              </td>
              <td data-label="Expires">@template.agents.expiry(grant.expires(), page.now())</td>
              @if(visit.isAdmin())
                <td class="last"><div class="actions">
                  <a class="button quiet" href="${row.url()}">Edit</a>
                  @template.parts.change(action = head.url("/grants/revoke"), button = "Revoke", look = "quiet", inline = true, content = @`
                    <input type="hidden" name="server" value="${grant.server()}">
                    <input type="hidden" name="tool" value="${grant.tool()}">
                    <input type="hidden" name="next" value="${page.grants().here()}">
                  `)
                </div></td>
              @endif
            </tr>
          @endfor
        </tbody>
      </table>
      @template.paging.pager(page.grants().pager())
    @endif
  @endif
</div>
`)
