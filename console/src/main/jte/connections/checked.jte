@import dev.xokepoint.console.web.*
@param Visit visit
@param dev.xokepoint.console.connections.CheckedToken page
!{var checked = page.checked(); var identity = checked.identity(); var contents = page.contents();}
<div class="fields">
  @if(checked.valid())
    <p class="notice good">The gateway takes this token.</p>
  @else
    <p class="notice bad"><strong>Refused: ${Words.spaced(checked.reason())}.</strong> @template.parts.text(checked.detail())</p>
  @endif
  @if(identity != null)
    <dl class="facts">
      <dt>Subject</dt><dd>@template.parts.text(identity.subject())</dd>
      <dt>Groups</dt><dd>@template.parts.text(identity.groups().isEmpty() ? "None" : String.join(", ", identity.groups()))</dd>
      <dt>Agent</dt><dd>@if(identity.agent().isEmpty())None that is registered@else<a href="${Links.agent(identity.agent())}">${identity.agent()}</a>@endif</dd>
      <dt>Servers</dt><dd>${checked.servers().isEmpty() ? "None" : String.join(", ", checked.servers())}</dd>
    </dl>
  @endif
  @if(!contents.isEmpty())@template.diff.outline(contents)@endif
</div>
