@param String verdict
<span class="badge ${switch (verdict) { case "ALLOW" -> "good"; case "WOULD_DENY" -> "warn"; case "DENY" -> "bad"; default -> "blocked"; }}">${verdict}</span>
