@import dev.xokepoint.console.agents.*
@param Head head
@if(head.suspended())<span class="badge bad">suspended</span>@endif
<span class="badge ${head.agent().reportOnly() ? "warn" : "good"}">${head.agent().reportOnly() ? "report-only" : "enforce"}</span>
@if(!head.agent().enabled())<span class="badge">disabled</span>@endif
