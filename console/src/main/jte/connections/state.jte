@param boolean enabled
<span class="badge ${enabled ? "good" : "bad"}">${enabled ? "enabled" : "disabled"}</span>
