@param dev.xokepoint.catalog.oauth.Page.Confirmation page
@param String nonce
@template.layout(title = page.question(), nonce = nonce, content = @`
  <form method="post" action="${page.action()}">
    <input type="hidden" name="ticket" value="${page.ticket()}">
    <dl>
      <dt>You are signed in as</dt>
      <dd><strong>${page.person()}</strong><small>${page.subject()}</small></dd>
      @if(page.role() != null)
        <dt>For 8 hours, ${page.isForConsole() ? "your session in the console" : "the xokepoint command"} gets the role</dt>
        <dd><strong>${page.role()}</strong></dd>
      @else
        <dt>${page.offers().size() == 1 ? "It may call, on this server" : "It may call, on the server that you choose"}</dt>
      @endif
      @for(var offer : page.offers())
        <dd>
          <label>
            @if(page.offers().size() == 1)
              <input type="hidden" name="server" value="${offer.server()}">
            @else
              <input type="radio" name="server" value="${offer.server()}" required>
            @endif
            <strong>${offer.server()}</strong>
          </label>
          <small>${offer.url()}</small>
          <ul class="tools">
            @for(var tool : offer.tools())
              <li><code>${tool}</code></li>
            @endfor
          </ul>
          <small>${offer.note()}</small>
        </dd>
      @endfor
      <dt>Your browser goes next to</dt>
      <dd>
        <code>${page.redirectUri()}</code>
        <small>${page.toThisDevice() && !page.isForConsole() ? "That is a program on this device. " : ""}Allow only if you have just started this sign-in yourself.</small>
      </dd>
    </dl>
    @if(page.withdrawAt() != null)
      <small>Your consent lets this agent act for you with all that administrators grant it, until you <a href="${page.withdrawAt()}">withdraw it</a>.</small>
    @endif
    <p class="row">
      <button name="decision" value="deny" formnovalidate>Deny</button>
      <button name="decision" value="allow" class="primary">Allow</button>
    </p>
  </form>
`)
