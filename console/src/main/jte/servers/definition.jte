@import dev.xokepoint.console.servers.*
@param dev.xokepoint.console.web.Visit visit
@param ServerPage page
@param ToolCard card
!{var diff = card.diff();}
@for(String warning : card.tool().warnings())<p class="notice warn">@template.parts.text(warning)</p>@endfor
@if(diff.isEmpty())
  @if(!card.description().isEmpty())<p class="prose">@template.parts.text(card.description())</p>@endif
  !{var rest = card.rest();}
  @if(!rest.isEmpty())@template.diff.outline(rest)@endif
@else
  @template.diff.sides(diff, "Approved", "Now")
@endif
<div class="actions">
  @if(visit.isAdmin() && card.canBeApproved())@template.servers.decide(page, java.util.List.of(card), "approve", "Approve")@endif
  @if(visit.isAdmin() && card.canBeRejected())@template.servers.decide(page, java.util.List.of(card), "reject", "Reject")@endif
  @if(card.suspended() || card.tool().status().equals("approved") || card.tool().status().equals("changed"))
    @template.parts.suspension(visit, "tool", card.settings().key().label(), card.suspended(), page.here())
  @endif
</div>
