@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param TrialPages.Minting page
@template.agents.frame(visit = visit, head = page.head(), tab = "Token", content = @`
<section class="card">
  @if(!page.on())
    @template.parts.empty(title = "Minting tokens is off", content = @`Agents get their tokens from a <a href="/connections">connection</a>. An operator can turn minting on with <code>XOKEPOINT_MINT_TOKENS=true</code>.`)
  @elseif(page.servers().isEmpty())
    @template.parts.empty(title = "There is no server to call", content = @`A token is for one server. Add one under <a href="/servers">Servers</a>.`)
  @else
    <h2>Get a token</h2>
    <p class="muted">Whoever holds it calls one server as this agent, for a subject at <code>local</code>. The subject must <a href="${page.head().url("/delegations")}">delegate to the agent</a>. Making one is recorded.</p>
    <form class="fields" method="post" hx-post="${page.head().url("/token")}" hx-target="find .outcome" hx-sync="this:drop">
      <div class="row">
        <label>Subject <input name="subject" value="${page.subject()}" placeholder="local/alice" required autocomplete="off" spellcheck="false"></label>
        <label>Server <select name="server">@for(String server : page.servers())<option>${server}</option>@endfor</select></label>
        <label>Lasts <select name="ttlSeconds"><option value="3600">1 hour</option><option value="86400">1 day</option><option value="2592000">30 days</option></select></label>
      </div>
      <div class="actions"><button class="primary">Get a token</button></div>
      <div class="outcome" aria-live="polite"></div>
    </form>
  @endif
</section>
`)
