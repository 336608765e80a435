@import dev.xokepoint.console.web.*
@param Visit visit
@param String label
@param gg.jte.Content content = null
<form class="sift" role="search" aria-label="${label}">
  ${content}
  <input type="search" name="q" value="${visit.query().text("q")}" aria-label="${label}" placeholder="${label}" autocomplete="off" spellcheck="false">
  <button>Search</button>
</form>
