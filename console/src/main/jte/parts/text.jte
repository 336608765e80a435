@import dev.xokepoint.console.web.Words
@param String text
<%-- Anything that a user, an agent or a server wrote. A newline after it would show. --%><bdi>@for(Words.Run run : Words.runs(text))@if(run.hidden())<mark class="unseen" title="An invisible character">${run.text()}</mark>@else${run.text()}@endif@endfor</bdi>