package dev.xokepoint.e2e.credentials;

import com.sun.net.httpserver.HttpExchange;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.json.Json;
import java.io.IOException;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/// An MCP server at every path, with the tool `run`. Only `jwt` issues session ids.
final class Tools implements Host.Handler {
    /// The bearer tokens that get a 401.
    final Set<String> revoked = ConcurrentHashMap.newKeySet();

    @Override
    public void answer(Host.Request request, HttpExchange http) throws IOException {
        JsonNode message = Json.TRUSTED.mapper().readTree(request.body());
        String method = message.path("method").asString("");
        if (method.equals("initialize") && request.name().equals("jwt")) {
            http.getResponseHeaders().add("Mcp-Session-Id", UUID.randomUUID().toString());
        }
        String result = switch (method) {
            case "initialize" -> "{\"protocolVersion\":\"2025-11-25\"}";
            case "tools/list" -> "{\"tools\":[{\"name\":\"run\",\"inputSchema\":{\"type\":\"object\"}}]}";
            case "tools/call" -> "{\"content\":[]}";
            default -> "{}";
        };
        if (revoked.contains(request.bearer())) {
            Site.answer(http, 401, "{}");
        } else if (!message.has("id")) {
            Site.answer(http, 202, "");
        } else {
            Site.answer(
                    http,
                    method.equals("server/discover") ? 400 : 200,
                    "{\"jsonrpc\":\"2.0\",\"id\":" + message.get("id") + ",\"result\":" + result + "}");
        }
    }
}
