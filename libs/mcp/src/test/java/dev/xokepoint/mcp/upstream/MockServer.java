package dev.xokepoint.mcp.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.mcp.wire.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// An MCP server whose answers a test can replace, method by method.
final class MockServer implements AutoCloseable {
    enum Era {
        STATELESS,
        SESSIONS,
        MODERN,
        HTTP_SSE
    }

    interface Handler {
        void handle(Received request) throws IOException;
    }

    /// `stream` is the session's, over HTTP+SSE.
    record Received(
            HttpExchange http, Value message, @Nullable HttpExchange stream) {
        void emit(String events) throws IOException {
            OutputStream out = Objects.requireNonNull(stream).getResponseBody();
            synchronized (out) {
                out.write(events.getBytes(UTF_8));
                out.flush();
            }
        }

        String progress(String members) {
            return "data: {\"method\":\"notifications/progress\",\"params\":{\"progressToken\":"
                    + message.get("params").get("_meta").get("progressToken").json() + "," + members + "}}\n\n";
        }

        void answer(int status, String type, String body) throws IOException {
            http.getResponseHeaders().add("Content-Type", type);
            http.sendResponseHeaders(status, 0);
            http.getResponseBody().write(body.getBytes(UTF_8));
            http.close();
        }

        void result(String json) throws IOException {
            if (stream == null) {
                answer(200, "application/json", response(json));
            } else {
                emit("event: message\ndata: " + response(json) + "\n\n");
                answer(202, "text/plain", "Accepted");
            }
        }

        String response(String result) {
            return "{\"jsonrpc\":\"2.0\",\"id\":" + message.get("id").json() + ",\"result\":" + result + "}";
        }
    }

    /// Each request's method, with its session after a space.
    final List<String> seen = new CopyOnWriteArrayList<>();

    /// Each request's method, with its `Authorization` after a space.
    final List<String> shown = new CopyOnWriteArrayList<>();

    final Set<String> sessions = ConcurrentHashMap.newKeySet();
    final Map<String, Handler> handlers = new ConcurrentHashMap<>();

    final Map<String, HttpExchange> streams = new ConcurrentHashMap<>();

    /// What an HTTP+SSE stream announces, before the session's name.
    volatile String endpoint = "/messages?s=";

    /// What it sends before that.
    volatile String preamble = "";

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
        String query = http.getRequestURI().getQuery();
        String session =
                query != null ? query.substring(2) : http.getRequestHeaders().getFirst("Mcp-Session-Id");
        var request = new Received(
                http,
                Value.of(new String(http.getRequestBody().readAllBytes(), UTF_8)),
                session == null ? null : streams.get(session));
        String method = request.message().get("method").text();
        seen.add((method.isEmpty() ? http.getRequestMethod() : method) + (session == null ? "" : " " + session));
        shown.add((method.isEmpty() ? http.getRequestMethod() : method) + " "
                + http.getRequestHeaders().getFirst("Authorization"));
        if (era == Era.HTTP_SSE && session == null) {
            listen(request);
        } else if (session != null
                && (!sessions.contains(session)
                        || http.getRequestURI().getPath().startsWith("/lost"))) {
            request.answer(404, "text/plain", "no such session");
        } else {
            handlers.getOrDefault(method, this::standard).handle(request);
        }
    }

    private void listen(Received request) throws IOException {
        HttpExchange http = request.http();
        if (!http.getRequestMethod().equals("GET")) {
            request.answer(405, "text/plain", "GET only");
            return;
        }
        String session = "s" + issued.incrementAndGet();
        sessions.add(session);
        streams.put(session, http);
        http.getResponseHeaders().add("Content-Type", "text/event-stream");
        http.sendResponseHeaders(200, 0);
        new Received(http, Value.MISSING, http)
                .emit(preamble + "event: endpoint\r\ndata: " + endpoint + session + "\r\n\r\n");
    }

    /// Whether the gateway has closed an HTTP+SSE session, which shows when a write fails.
    boolean isClosed(String session) {
        HttpExchange stream = streams.get(session);
        try {
            new Received(stream, Value.MISSING, stream).emit(": hello\n\n");
            return false;
        } catch (IOException e) {
            return true;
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
