@import dev.xokepoint.console.investigate.*
@import dev.xokepoint.console.web.*
@param Visit visit
@param CallView page
<section class="card" aria-labelledby="fix">
  <h2 id="fix">To allow it</h2>
  @for(Mend mend : page.mends())
    <div class="mend">
      @if(mend.done())
        <span class="badge good">Done since</span>
      @elseif(!mend.href().isEmpty())
        <a class="button primary" href="${mend.href()}">${mend.title()}</a>
      @elseif(visit.isAdmin())
        @template.parts.change(action = Links.record(page.call().referenceCode()) + "/fix", button = mend.title(), inline = true, content = @`<input type="hidden" name="remedy" value="${mend.title()}">`)
      @else
        <span class="badge">Needs an admin</span>
      @endif
      <pre>@template.parts.text(mend.command())</pre>
      <button class="quiet" data-copies="${mend.command()}">Copy</button>
    </div>
  @endfor
  @for(String advice : page.explained().advice())
    <p>!{String[] runs = advice.split("\u0060");}@for(int i = 0; i < runs.length; i++)@if(i % 2 == 0)${runs[i]}@else<code>${runs[i]}</code>@endif@endfor</p>
  @endfor
</section>
