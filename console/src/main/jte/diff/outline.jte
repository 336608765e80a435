@param java.util.List<String> lines
<div class="outline">
  @for(String line : lines)<div>@template.diff.line(line = dev.xokepoint.console.diff.Line.of(line))</div>@endfor
</div>
