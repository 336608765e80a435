@param dev.xokepoint.catalog.oauth.Page.Consents page
@param String nonce
@template.layout(title = "Agents that you let act for you", nonce = nonce, content = @`
  <p>You are signed in as <strong>${page.person()}</strong>.</p>
  @if(page.given().isEmpty())
    <p>No agent has your consent.</p>
  @endif
  <ul>
    @for(var consent : page.given().entrySet())
      <li class="row">
        <span><strong>${consent.getKey()}</strong><small>Since ${consent.getValue()}</small></span>
        <form method="post" action="${page.action()}">
          <input type="hidden" name="ticket" value="${page.ticket()}">
          <input type="hidden" name="agent" value="${consent.getKey()}">
          <button>Withdraw</button>
        </form>
      </li>
    @endfor
  </ul>
  <p><small>A delegation that an administrator made is not listed. Only an administrator can end it.</small></p>
`)
