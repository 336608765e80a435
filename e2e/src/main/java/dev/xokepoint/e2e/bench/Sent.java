package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.bench.Workload.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// A request with its id and its token. `modern` is 2026-07-28 rather than 2025-11-25.
record Sent(Request request, int id, String token, boolean wantsProgress) {
    Sent(Request request, int id, String token) {
        this(request, id, token, false);
    }

    /// For 2025-11-25.
    Sent askingForProgress() {
        return new Sent(request, id, token, true);
    }

    Map<String, String> headers(boolean modern) {
        var headers = new TreeMap<>(Map.of(
                "authorization",
                "Bearer " + token,
                "content-type",
                "application/json",
                "accept",
                "application/json, text/event-stream",
                "mcp-protocol-version",
                modern ? "2026-07-28" : "2025-11-25"));
        if (modern) {
            headers.putAll(Map.of("mcp-method", request.method(), "mcp-name", request.tool()));
        }
        return headers;
    }

    String params(boolean modern) {
        List<String> params = new ArrayList<>();
        if (!request.tool().isEmpty()) {
            params.add("\"name\":\"" + request.tool() + "\",\"arguments\":" + request.arguments());
        }
        if (modern) {
            params.add("\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"2026-07-28\","
                    + "\"io.modelcontextprotocol/clientCapabilities\":{}}");
        } else if (wantsProgress) {
            params.add("\"_meta\":{\"progressToken\":" + id + "}");
        }
        return "{" + String.join(",", params) + "}";
    }

    String body(boolean modern) {
        return "{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"%s\",\"params\":%s}"
                .formatted(id, request.method(), params(modern));
    }
}
