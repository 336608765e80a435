package dev.xokepoint.mcp.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.mcp.wire.Value;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/// An MCP server whose answers a test can replace, method by method.
final class MockServer implements AutoCloseable {
    enum Era {
        STATELESS,
        SESSIONS,
        MODERN
    }

    interface Handler {
        void handle(Received request) throws IOException;
    }

    record Received(HttpExchange http, Value message) {
        void answer(int status, String type, String body) throws IOException {
            http.getResponseHeaders().add("Content-Type", type);
            http.sendResponseHeaders(status, 0);
            http.getResponseBody().write(body.getBytes(UTF_8));
            http.close();
        }

        void result(String json) throws IOException {
            answer(200, "application/json", response(json));
        }

        String response(String result) {
            return "{\"jsonrpc\":\"2.0\",\"id\":" + message.get("id").json() + ",\"result\":" + result + "}";
        }
    }

    /// Each request's method, with its session after a space.
    final List<String> seen = new CopyOnWriteArrayList<>();

    final Set<String> sessions = ConcurrentHashMap.newKeySet();
    final Map<String, Handler> handlers = new ConcurrentHashMap<>();

    private final AtomicInteger issued = new AtomicInteger();
    private final HttpServer server;
    private final Era era;

    MockServer(Era era) throws IOException {
        this.era = era;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::handle);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.start();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/mcp");
    }

    private void handle(HttpExchange http) throws IOException {
        var request =
                new Received(http, Value.of(new String(http.getRequestBody().readAllBytes(), UTF_8)));
        String method = request.message().get("method").text();
        String session = http.getRequestHeaders().getFirst("Mcp-Session-Id");
        seen.add((method.isEmpty() ? http.getRequestMethod() : method) + (session == null ? "" : " " + session));
        if (session != null && !sessions.contains(session)) {
            request.answer(404, "text/plain", "no such session");
        } else {
            handlers.getOrDefault(method, this::standard).handle(request);
        }
    }

    private void standard(Received request) throws IOException {
        switch (request.message().get("method").text()) {
            case "server/discover" -> {
                if (era == Era.MODERN) {
                    request.result("{\"supportedVersions\":[\"2026-07-28\"]}");
                } else {
                    request.answer(400, "application/json", "{\"id\":null,\"error\":{\"code\":-32000}}");
                }
            }
            case "initialize" -> {
                if (era == Era.SESSIONS) {
                    String session = "s" + issued.incrementAndGet();
                    sessions.add(session);
                    request.http().getResponseHeaders().add("Mcp-Session-Id", session);
                }
                request.result("{\"protocolVersion\":\"2025-06-18\"}");
            }
            case "tools/list" -> request.result("{\"tools\":[{\"name\":\"a\", \"n\":1.0}]}");
            case "tools/call", "ping" -> request.result("{}");
            default -> request.answer(202, "text/plain", "Accepted");
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
