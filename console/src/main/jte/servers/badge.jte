@param String word
<span class="badge ${switch (word) { case "in service", "approved" -> "good"; case "pending", "changed", "not discovered" -> "warn"; case "suspended", "quarantined", "unusable" -> "bad"; default -> ""; }}">${word}</span>
