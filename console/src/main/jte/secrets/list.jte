@import dev.xokepoint.console.secrets.SecretList
@import dev.xokepoint.console.web.*
@param Visit visit
@param SecretList page
!{String chosen = visit.query().text("name");}
@template.layout(visit = visit, title = "Secrets", area = "Secrets", content = @`
<div class="heading"><h1>Secrets</h1><p>Credentials for servers, facts, stores and sign-in. They are stored encrypted, and nothing shows one again.</p></div>
<div class="card">
  @if(page.secrets().isEmpty())
    @template.parts.empty(title = "No secrets yet", content = @`An admin stores a server's token here, then chooses it when adding the <a href="/servers">server</a>.`)
  @else
    <table class="stacks">
      <thead><tr><th>Secret</th><th>Used by</th><th><span class="unseen-label">Actions</span></th></tr></thead>
      <tbody>
        @for(SecretList.Row secret : page.secrets())
          <tr>
            <th scope="row">${secret.name()}@if(!secret.stored()) <span class="badge bad">not set</span>@endif</th>
            <td data-label="Used by">
              @for(var holder : gg.jte.support.ForSupport.of(secret.holders()))
                <a href="${SecretList.link(holder.get())}">${holder.get().toString()}</a>${holder.isLast() ? "" : ","}
              @else
                <span class="muted">nothing</span>
              @endfor
            </td>
            <td>
              @if(visit.isAdmin())
                <div class="actions">
                  @if(secret.holders().isEmpty())
                    @template.parts.change(action = "/secrets/remove", button = "Remove", look = "quiet", inline = true, content = @`<input type="hidden" name="name" value="${secret.name()}">`)
                  @endif
                  <a class="button quiet" href="${Links.of("/secrets", "name", secret.name())}">${secret.stored() ? "Replace" : "Set"}</a>
                </div>
              @endif
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
    @template.paging.pager(page.pager())
  @endif
</div>
@if(visit.isAdmin())
  <section class="card">
    <h2>Set or replace a secret</h2>
    @template.parts.change(action = "/secrets", button = "Set secret", content = @`
      <div class="row">
        <label>Name <input name="name" value="${chosen}" required autocomplete="off" spellcheck="false" placeholder="github-token"></label>
        <label>Value <input name="value" type="password" required autocomplete="new-password" autofocus="${!chosen.isEmpty()}"></label>
      </div>
    `)
  </section>
@endif
`)
