package dev.xokepoint.e2e.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.json.Json;
import dev.xokepoint.mcp.wire.Version;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import tools.jackson.databind.JsonNode;

/// A server that speaks one version in one way, refuses anything else, and keeps every message.
final class VersionedServer implements AutoCloseable {
    enum Style {
        JSON,
        SSE,
        STATEFUL_JSON,
        STATEFUL_SSE,
        HTTP_SSE
    }

    record Request(Headers headers, JsonNode message) {
        String method() {
            return message.path("method").asString("");
        }
    }

    /// `method` is that of the request which led to it.
    record Sent(String method, JsonNode message) {}

    final Version version;
    final Style style;
    final List<Request> received = new CopyOnWriteArrayList<>();
    final List<Sent> sent = new CopyOnWriteArrayList<>();

    private final Set<String> sessions = ConcurrentHashMap.newKeySet();
    private final Map<String, HttpExchange> streams = new ConcurrentHashMap<>();
    private final HttpServer server;

    VersionedServer(Version version, Style style) throws IOException {
        this.version = version;
        this.style = style;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::handle);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/a/mcp";
    }

    boolean streams() {
        return style != Style.JSON && style != Style.STATEFUL_JSON;
    }

    private void handle(HttpExchange http) throws IOException {
        byte[] body = http.getRequestBody().readAllBytes();
        if (style == Style.HTTP_SSE && http.getRequestMethod().equals("GET")) {
            String session = UUID.randomUUID().toString();
            streams.put(session, http);
            begin(http, "text/event-stream");
            write(http, "event: endpoint\ndata: messages?" + session + "\n\n");
            return;
        }
        try (http) {
            if (http.getRequestMethod().equals("POST")) {
                post(
                        http,
                        new Request(
                                http.getRequestHeaders(), Json.TRUSTED.mapper().readTree(body)));
            } else {
                http.sendResponseHeaders(405, -1);
            }
        }
    }

    private void post(HttpExchange http, Request request) throws IOException {
        boolean opening = request.method().equals("initialize");
        boolean stateful = style == Style.STATEFUL_JSON || style == Style.STATEFUL_SSE;
        HttpExchange stream = streams.get(String.valueOf(http.getRequestURI().getQuery()));
        if (style == Style.HTTP_SSE
                && (stream == null || !http.getRequestURI().getPath().equals("/a/messages"))) {
            http.sendResponseHeaders(405, -1);
        } else if (opening ? version.isModern() : !hasHeaders(request, stateful)) {
            http.sendResponseHeaders(400, -1);
        } else {
            received.add(request);
            if (opening && stateful) {
                String session = UUID.randomUUID().toString();
                sessions.add(session);
                http.getResponseHeaders().add("Mcp-Session-Id", session);
            }
            List<String> messages = request.message().has("id") ? Script.answer(version, request.message()) : List.of();
            if (stream != null || messages.isEmpty()) {
                http.sendResponseHeaders(202, -1);
            } else {
                begin(http, streams() ? "text/event-stream" : "application/json");
            }
            for (String message : streams() || messages.isEmpty() ? messages : List.of(messages.getLast())) {
                sent.add(new Sent(request.method(), Json.TRUSTED.mapper().readTree(message)));
                write(
                        stream == null ? http : stream,
                        streams() ? "event: message\ndata: " + message + "\n\n" : message);
            }
        }
    }

    private boolean hasHeaders(Request request, boolean stateful) {
        Headers headers = request.headers();
        return version.date().equals(headers.getFirst("MCP-Protocol-Version"))
                && (!stateful || sessions.contains(String.valueOf(headers.getFirst("Mcp-Session-Id"))))
                && (version.isModern()
                        ? request.method().equals(headers.getFirst("Mcp-Method"))
                        : !headers.containsKey("Mcp-Method"));
    }

    private static void begin(HttpExchange http, String type) throws IOException {
        http.getResponseHeaders().add("Content-Type", type);
        http.getResponseHeaders().add("Server", Script.SERVER_NAME);
        http.sendResponseHeaders(200, 0);
    }

    private static void write(HttpExchange http, String text) throws IOException {
        http.getResponseBody().write(text.getBytes(UTF_8));
        http.getResponseBody().flush();
    }

    /// Its name in the registry.
    @Override
    public String toString() {
        return "v" + version.date() + "-"
                + style.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
