@import dev.xokepoint.console.agents.*
@import dev.xokepoint.console.web.*
@param ChosenTool tool
<section class="card">
  <h2>The tool's arguments</h2>
  @if(!tool.approved())
    <p class="notice warn">This tool is not approved, so nothing can call it. <a href="${Links.server(tool.server())}">Review its server</a>.</p>
  @else
    @if(!tool.description().isEmpty())<p class="muted">@template.parts.text(tool.description())</p>@endif
    @for(ChosenTool.Argument argument : tool.arguments())
      <p>
        <code>args.@template.parts.text(argument.name())</code> <small>@template.parts.text(argument.type())</small>
        @if(!argument.required())<span class="badge">optional</span>@endif
        @if(!argument.description().isEmpty())<br><small>@template.parts.text(argument.description())</small>@endif
      </p>
    @else
      <p>Its schema lists none.</p>
    @endfor
  @endif
</section>
