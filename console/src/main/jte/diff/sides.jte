@import dev.xokepoint.console.diff.Diff
@param java.util.List<Diff.Row> rows
@param String before
@param String after
<div class="diff">
  <div class="names"><div><b aria-hidden="true">−</b>${before}</div><div><b aria-hidden="true">+</b>${after}</div></div>
  @for(Diff.Row row : rows)
    @if(!row.changed())
      <div class="same"><div aria-hidden="true"><b></b>@template.diff.line(line = row.before())</div><div><b></b>@template.diff.line(line = row.after())</div></div>
    @else
      <div>
        @if(row.before() != null)<div class="old"><b role="img" aria-label="${before}:">−</b>@template.diff.line(line = row.before(), old = true)</div>@endif
        @if(row.after() != null)<div class="new"><b role="img" aria-label="${after}:">+</b>@template.diff.line(line = row.after())</div>@endif
      </div>
    @endif
  @endfor
</div>
