package dev.xokepoint.mcp.inbound;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.Locale;

/// The types of answer that an agent takes. One that names neither gets JSON.
public record Accepted(boolean json, boolean events) {
    public static Accepted of(HttpHeaders headers) {
        String accept = String.join(",", headers.getAll(HttpHeaderNames.ACCEPT)).toLowerCase(Locale.ROOT);
        boolean any = accept.contains("*/*");
        boolean events = any || accept.contains("text/event-stream") || accept.contains("text/*");
        return new Accepted(
                any || !events || accept.contains("application/json") || accept.contains("application/*"), events);
    }
}
