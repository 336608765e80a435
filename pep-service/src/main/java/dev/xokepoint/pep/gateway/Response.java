package dev.xokepoint.pep.gateway;

import dev.xokepoint.mcp.wire.Splice;
import java.util.HashMap;
import java.util.Map;

/// A whole HTTP response.
public record Response(int status, Map<String, String> headers, Splice body) {
    public static final Map<String, String> EVENT_HEADERS =
            Map.of("Content-Type", "text/event-stream", "Cache-Control", "no-cache", "X-Accel-Buffering", "no");
    static final String JSON = "application/json";
    static final Response ACCEPTED = empty(202, Map.of());
    static final Response ONLY_POST = empty(405, Map.of("Allow", "POST"));
    private static final Map<String, String> JSON_HEADERS = Map.of("Content-Type", JSON);

    static Response empty(int status, Map<String, String> headers) {
        return new Response(status, headers, new Splice());
    }

    static Response json(int status, Splice body) {
        return new Response(status, JSON_HEADERS, body);
    }

    Response with(Map<String, String> more) {
        var all = new HashMap<>(headers);
        all.putAll(more);
        return new Response(status, all, body);
    }
}
