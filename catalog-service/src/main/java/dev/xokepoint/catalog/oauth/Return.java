package dev.xokepoint.catalog.oauth;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The way back to a client. Its redirect URI has been checked.
record Return(String redirectUri, @Nullable String state) {
    /// The answer names its issuer (RFC 9207).
    String with(Map<String, String> answer, Urls urls) {
        Map<String, String> all = new TreeMap<>(answer);
        all.put("iss", urls.issuer());
        if (state != null) {
            all.put("state", state);
        }
        return Urls.withQuery(redirectUri, all);
    }
}
