@import dev.xokepoint.console.web.*
@param Visit visit
@param String title
@param String area = ""
@param java.util.List<String> assets = java.util.List.of()
@param gg.jte.Content content
@template.document(title = title, assets = assets, content = @`
<div class="frame" hx-headers='{"X-CSRF-Token":"${visit.csrf()}"}'>
  <a class="skip" href="#main">Skip to the page</a>
  <header>
    <a class="brand" href="/"><img src="${Assets.url("mark.svg")}" alt="" width="24" height="24">Xokepoint</a>
    @if(visit.isResponder())
    <%-- Posted, since what is pasted may hold a token. --%>
    <form class="code" role="search" method="post" hx-post="/records/find" hx-target="#notices">
      <input name="code" aria-label="Reference code" placeholder="Paste a reference code" autocomplete="off" spellcheck="false" required aria-keyshortcuts="/">
      <button>Find</button>
    </form>
    @endif
    <div class="account">
      <span>@template.parts.text(visit.who()) <small>${dev.xokepoint.kit.Words.of(visit.holder().role())}</small></span>
      <button class="quiet" hx-post="/sign-out" hx-target="#notices">Sign out</button>
    </div>
  </header>
  <nav aria-label="Console">
    @for(String[] entry : new String[][] {{"/", "Overview"}, {"/records", "Investigate"}, {"/servers", "Servers"}, {"/agents", "Agents"}, {"/connections", "Connections"}, {"/secrets", "Secrets"}, {"/history", "History"}})
      @if(visit.isResponder() || !entry[0].equals("/records"))
        <a href="${entry[0]}" aria-current="${entry[1].equals(area) ? "page" : null}">${entry[1]}</a>
      @endif
    @endfor
  </nav>
  <main id="main" tabindex="-1">
    <div id="notices" role="status">
      !{String made = visit.query().text("made");}
      @if(made.matches("[0-9]{1,12}"))
        <p class="notice good">Done. <a href="${Links.change(Long.parseLong(made))}">Change ${made}</a> holds from the next call.</p>
      @endif
    </div>
    ${content}
  </main>
</div>
`)
