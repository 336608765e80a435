package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_AUTHORIZATION_DETAILS;

import com.nimbusds.jose.util.JSONArrayUtils;
import dev.xokepoint.tokens.Scope;
import dev.xokepoint.tokens.TokenException;
import java.text.ParseException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// A token's `authorization_details` (RFC 9396), as the tools that they leave on its one server. Null leaves all.
final class Details {
    static final String NAME = "authorization_details";
    static final String TYPE = "mcp_tool";
    private static final Set<String> FIELDS = Set.of("type", "locations", "actions");
    private static final int MAX_LENGTH = 8192;

    private Details() {}

    /// What a request asks for within what is `held`.
    static @Nullable List<String> narrowed(Form form, Urls urls, @Nullable String server, @Nullable List<String> held) {
        String json = form.find(NAME).orElse(null);
        if (json == null) {
            return held;
        }
        Set<String> asked = new TreeSet<>();
        for (Scope.Entry entry : parse(json).entries()) {
            if (entry.locations().isEmpty()
                    || !entry.locations().stream()
                            .allMatch(url -> urls.serverAt(url.toString()).equals(server))) {
                throw INVALID_AUTHORIZATION_DETAILS.because("Each location must be the request's resource.");
            }
            entry.actions().forEach(tool -> asked.add(tool.toString()));
        }
        if (held != null && !Set.copyOf(held).containsAll(asked)) {
            throw INVALID_AUTHORIZATION_DETAILS.because("They can only narrow what was granted before.");
        }
        return List.copyOf(asked);
    }

    /// A type or a field that is not understood might have been meant to narrow, so it is refused.
    private static Scope parse(String json) {
        try {
            List<Object> details = json.length() > MAX_LENGTH ? List.of() : JSONArrayUtils.parse(json);
            if (!details.isEmpty()
                    && details.stream()
                            .allMatch(detail -> detail instanceof Map<?, ?> entry
                                    && entry.keySet().equals(FIELDS)
                                    && TYPE.equals(entry.get("type")))) {
                return Scope.of(Map.of(NAME, details));
            }
            throw malformed();
        } catch (ParseException | TokenException e) {
            throw malformed();
        }
    }

    private static OAuthException malformed() {
        return INVALID_AUTHORIZATION_DETAILS.because("They must be a JSON list, of at most " + MAX_LENGTH
                + " characters, whose entries have the type " + TYPE + ", locations, actions and nothing else.");
    }

    static @Nullable List<String> heldBy(Scope scope, String serverUrl) {
        return scope.narrows()
                ? scope.entries().stream()
                        .filter(entry -> entry.locations().contains(serverUrl))
                        .flatMap(entry -> entry.actions().stream().map(Object::toString))
                        .distinct()
                        .toList()
                : null;
    }

    static List<Map<String, Object>> claim(String serverUrl, List<String> tools) {
        return List.of(Map.of("type", TYPE, "locations", List.of(serverUrl), "actions", tools));
    }
}
