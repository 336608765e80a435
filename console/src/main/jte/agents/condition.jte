@param String name = ""
@param String require = ""
<div class="condition">
  <label>Condition's name <input name="condition" value="${name}" autocomplete="off" spellcheck="false"></label>
  <label>Must be true <textarea name="require" rows="2" spellcheck="false">${require}</textarea></label>
  <button type="button" class="quiet" data-removes-condition>Remove</button>
</div>
