@param java.time.Instant expires
@param java.time.Instant now
@if(expires == null)<span class="muted">never</span>@else@template.parts.time(expires)@if(!now.isBefore(expires)) <span class="badge bad">expired</span>@endif@endif
