@import dev.xokepoint.console.web.*
@param Visit visit
@param dev.xokepoint.console.connections.ConnectionList page
@template.layout(visit = visit, title = "Connections", area = "Connections", assets = java.util.List.of("diff.css"), content = @`
<div class="heading">
  <h1>Connections</h1>
  @if(visit.isAdmin())<div class="actions"><a class="button primary" href="/new-connection">Add a connection</a></div>@endif
  <p>The issuers whose tokens the gateway takes. Add your company's identity provider, so that its people and agents can call tools.</p>
</div>
<div class="card">
  <table class="stacks">
    <thead><tr><th>Connection</th><th>State</th><th>Issuer</th><th>Sign-in</th></tr></thead>
    <tbody>
      <tr>
        <th scope="row">local</th>
        <td><span class="badge">built in</span></td>
        <td class="mono muted">${page.localIssuer()}</td>
        <td data-label="Sign-in:">no</td>
      </tr>
      @for(var connection : page.connections())
        <tr>
          <th scope="row"><a href="/connections/${connection.name()}">${connection.name()}</a></th>
          <td>@template.connections.state(connection.enabled())</td>
          <td class="mono muted">@template.parts.text(connection.issuer())</td>
          <td data-label="Sign-in:">${connection.signIn() == null ? "no" : "yes"}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.paging.pager(page.pager())
</div>
@if(visit.isResponder())
  <section class="card">
    <h2>Check a token</h2>
    <p class="muted">See whom a token names at the gateway, or why it is refused there.</p>
    <form class="fields" method="post" hx-post="/token-check" hx-target="find .outcome">
      <div class="row">
        <label>Token <input name="token" type="password" required autocomplete="off"></label>
        <label>Server <input name="server" autocomplete="off" spellcheck="false" placeholder="Any"></label>
      </div>
      <div class="actions"><button>Check</button></div>
      <div class="outcome" aria-live="polite"></div>
    </form>
  </section>
@endif
`)
