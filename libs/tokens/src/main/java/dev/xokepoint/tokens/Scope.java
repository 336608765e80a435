package dev.xokepoint.tokens;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// A token's `authorization_details` (RFC 9396), which can only narrow what the policy allows.
public record Scope(boolean narrows, List<Entry> entries) {
    public static final Scope WHOLE = new Scope(false, List.of());

    private static final String CLAIM = "authorization_details";

    public record Entry(List<?> locations, List<?> actions) {}

    /// Throws a [TokenException] if the claim is malformed, since ignoring it would widen the token
    public static Scope of(Map<String, ?> claims) {
        if (!claims.containsKey(CLAIM)) {
            return WHOLE;
        }
        if (!(claims.get(CLAIM) instanceof List<?> details)) {
            throw malformed();
        }
        List<Entry> entries = new ArrayList<>();
        for (Object detail : details) {
            if (!(detail instanceof Map<?, ?> entry && entry.get("type") instanceof String type)) {
                throw malformed();
            }
            if (type.equals("mcp_tool")) {
                entries.add(new Entry(texts(entry, "locations"), texts(entry, "actions")));
            }
        }
        return new Scope(true, entries);
    }

    private static List<?> texts(Map<?, ?> entry, String name) {
        if (entry.get(name) instanceof List<?> values && values.stream().allMatch(String.class::isInstance)) {
            return values;
        }
        throw malformed();
    }

    private static TokenException malformed() {
        return TokenException.invalid(
                "The token's " + CLAIM
                        + " claim is malformed: it must list objects with a type, and one of type mcp_tool must list locations and actions");
    }

    public boolean covers(String serverUrl, String tool) {
        return !narrows
                || entries.stream()
                        .anyMatch(entry -> entry.locations().contains(serverUrl)
                                && entry.actions().contains(tool));
    }
}
