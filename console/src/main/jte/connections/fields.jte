@param dev.xokepoint.console.connections.ConnectionPage page
@param boolean fixed
!{var connection = page.connection(); var signIn = page.signIn();}
<h2>Tokens</h2>
<div class="row">
  <label>Name <input name="name" value="${connection.name()}" readonly="${!page.isNew()}" required autocomplete="off" spellcheck="false" placeholder="corp"><small>Its subjects are written name/id.</small></label>
  <label>Issuer <input name="issuer" value="${connection.issuer()}" readonly="${fixed}" required autocomplete="off" spellcheck="false" placeholder="https://idp.example.com"><small>Exactly as in a token's iss.</small></label>
  <label>Keys' URL <input name="jwksUri" type="url" value="${connection.jwksUri()}" readonly="${fixed}" autocomplete="off"><small>If empty, from the issuer's metadata.</small></label>
</div>
<label>Audiences <textarea name="audiences" rows="2" readonly="${fixed}" spellcheck="false">${String.join("\n", connection.audiences())}</textarea><small>One on each line. If empty, a token must name the called server's URL at the gateway.</small></label>
<div class="row">
  <label>Subject claim <input name="claims.subject" value="${connection.claims().subject()}" readonly="${fixed}" spellcheck="false"></label>
  <label>Agent claim <input name="claims.agent" value="${connection.claims().agent()}" readonly="${fixed}" spellcheck="false"></label>
  <label>Groups claim <input name="claims.groups" value="${connection.claims().groups()}" readonly="${fixed}" spellcheck="false"></label>
</div>
<h2>Sign-in <small>optional</small></h2>
<p>To let people sign in through this provider, register a client there with the redirect URI <code>${page.redirectUri()}</code> <button class="quiet" type="button" data-copies="${page.redirectUri()}">Copy</button></p>
<div class="row">
  <label>Client id <input name="signIn.clientId" value="${signIn.clientId()}" readonly="${fixed}" autocomplete="off" spellcheck="false"></label>
  <label>Name of its secret <input name="signIn.secret" value="${signIn.secret()}" readonly="${fixed}" autocomplete="off" spellcheck="false"><small>The name that it has under Secrets, never its value.</small></label>
  <label>More scopes <input name="signIn.scopes" value="${String.join(" ", signIn.scopes())}" readonly="${fixed}" autocomplete="off" spellcheck="false"><small>With spaces between them.</small></label>
</div>
