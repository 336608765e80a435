@param String next
@param String ended
@template.doorstep(title = "Sign in", content = @`
@if(ended.equals("link"))
  <p class="notice warn">That link has been used, or has expired.</p>
@elseif(ended.equals("session"))
  <p class="notice warn">Your session has ended.</p>
@endif
<p>For a link that signs you in, run:</p>
<pre>xokepoint console</pre>
<form class="fields" hx-post="/sign-in" hx-target="find .outcome">
  <input type="hidden" name="next" value="${next}">
  <label>Or paste an administrator's token <input type="password" name="token" autocomplete="off" required></label>
  <div class="outcome"></div>
  <div class="actions"><button class="primary">Sign in</button></div>
</form>
`)
