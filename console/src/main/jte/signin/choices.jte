@param String next
@param String ended
@param java.util.Map<String, String> links
@template.doorstep(title = "Sign in", content = @`
@if(ended.equals("link"))
  <p class="notice warn">That link has been used, or has expired.</p>
@elseif(ended.equals("session"))
  <p class="notice warn">Your session has ended.</p>
@endif
@for(var link : links.entrySet())
  <a class="button primary" href="${link.getValue()}">Sign in with ${link.getKey()}</a>
@endfor
<p>${links.isEmpty() ? "For" : "Or, for"} a link that signs you in, run:</p>
<pre>xokepoint console</pre>
<form class="fields" method="post" hx-post="/sign-in" hx-target="find .outcome">
  <input type="hidden" name="next" value="${next}">
  <label>Or paste an administrator's token <input type="password" name="token" autocomplete="off" required></label>
  <div class="outcome"></div>
  <div class="actions"><button class="${links.isEmpty() ? "primary" : null}">Sign in</button></div>
</form>
`)
