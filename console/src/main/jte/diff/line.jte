@import dev.xokepoint.console.diff.Line
@param Line line
@param boolean old = false
<span class="indent">${line.indent()}</span><span class="words">@for(Line.Piece piece : line.pieces())@if(!piece.marked())@template.parts.text(piece.text())@elseif(old)<del>@template.parts.text(piece.text())</del>@else<ins>@template.parts.text(piece.text())</ins>@endif@endfor</span>
