@import dev.xokepoint.console.web.Words
@param dev.xokepoint.console.paging.Pager pager
@if(pager.total() > pager.size())
  <nav class="actions" aria-label="Pages">
    @if(pager.number() > 1)<a class="button" rel="prev" href="${pager.link(pager.number() - 1)}">Previous</a>@endif
    @if(pager.to() < pager.total())<a class="button" rel="next" href="${pager.link(pager.number() + 1)}">Next</a>@endif
    <span class="muted">${Words.number(pager.from() + 1)} to ${Words.number(pager.to())} of ${Words.number(pager.total())}</span>
  </nav>
@endif
