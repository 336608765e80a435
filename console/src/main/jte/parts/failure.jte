@param dev.xokepoint.console.web.Failure failure
<div class="notice bad" role="alert">
  @if(failure.mistakes().size() == 1)
    @template.parts.text(failure.mistakes().getFirst())
  @else
    @template.parts.text(failure.message())
    @if(!failure.mistakes().isEmpty())
      <ul>@for(String mistake : failure.mistakes())<li>@template.parts.text(mistake)</li>@endfor</ul>
    @endif
  @endif
</div>
