package dev.xokepoint.pep.gateway;

import dev.xokepoint.mcp.wire.Splice;
import java.util.Map;

/// A whole HTTP response.
public final class Response {
    public static final Map<String, String> EVENT_HEADERS =
            Map.of("Content-Type", "text/event-stream", "Cache-Control", "no-cache", "X-Accel-Buffering", "no");

    static final String JSON = "application/json";
    static final Response ACCEPTED = new Response(202, Map.of(), new byte[0]);
    static final Response ONLY_POST = new Response(405, Map.of("Allow", "POST"), new byte[0]);

    private static final Map<String, String> JSON_HEADERS = Map.of("Content-Type", JSON);

    private final int status;
    private final Map<String, String> headers;
    private final byte[] body;

    Response(int status, Map<String, String> headers, byte[] body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    static Response json(int status, Splice body) {
        return new Response(status, JSON_HEADERS, body.toBytes());
    }

    public int status() {
        return status;
    }

    public Map<String, String> headers() {
        return headers;
    }

    public byte[] body() {
        return body;
    }
}
