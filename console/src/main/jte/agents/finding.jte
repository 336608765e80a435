@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param Replayed page
<p class="notice ${page.isClear() ? "good" : page.stopped() > 0 ? "bad" : "warn"}">
  @if(page.judged() == 0)
    <strong>There are no calls to replay in this period,</strong> so nothing shows what enforcing would do.
  @elseif(page.stopped() > 0)
    <strong>Enforcing would have refused ${Words.count(page.stopped(), "call")} that ran,</strong> of ${Words.number(page.judged())} replayed.
  @else
    <strong>No call that ran ${page.report().unknown() > 0 ? "is known to be" : "would have been"} refused,</strong> of ${Words.number(page.judged())} replayed.
  @endif
  @if(page.report().unknown() > 0)For ${Words.count(page.report().unknown(), "call")}, the record holds too little to tell.@endif
</p>
@for(String warning : page.report().warnings())<p class="notice warn">${warning}</p>@endfor
