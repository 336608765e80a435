package dev.xokepoint.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import dev.xokepoint.kit.telemetry.Telemetry;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;

/// A service's metrics, liveness and readiness over HTTP, on a port that agents never see.
final class OperationsListener implements AutoCloseable {
    private static final int FIRST_PORT = 9464;

    private final Telemetry telemetry;
    private final HttpServer server;

    OperationsListener(Role role, Settings settings) {
        telemetry = settings.telemetry();
        InetSocketAddress address =
                settings.listenAddress(role.operationsSetting(), "127.0.0.1:" + defaultPort(role), false);
        try {
            server = HttpServer.create(address, 0, "/", this::answer);
        } catch (IOException e) {
            throw new StartException(
                    "Cannot listen on " + address.getHostString() + ":" + address.getPort() + " (" + Words.of(e)
                            + "): choose another address with " + Settings.PREFIX + role.operationsSetting() + ".",
                    e);
        }
        server.setExecutor(Thread::startVirtualThread);
        server.start();
    }

    private static int defaultPort(Role role) {
        return FIRST_PORT + List.of(Role.values()).indexOf(role);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            switch (exchange.getRequestURI().getPath()) {
                case "/metrics" ->
                    send(
                            exchange,
                            200,
                            PrometheusTextFormatWriter.CONTENT_TYPE,
                            telemetry.metrics().scrape());
                case "/health/liveness" -> health(exchange, List.of());
                case "/health", "/health/readiness" ->
                    health(exchange, telemetry.readiness().lacks().join());
                default ->
                    send(
                            exchange,
                            404,
                            "text/plain",
                            "Try /metrics, /health/liveness or /health/readiness.\n".getBytes(UTF_8));
            }
        }
    }

    private static void health(HttpExchange exchange, List<String> lacks) throws IOException {
        var body = Json.TRUSTED.mapper().createObjectNode().put("status", lacks.isEmpty() ? "UP" : "DOWN");
        lacks.forEach(lack -> body.withArrayProperty("lacks").add(lack));
        send(
                exchange,
                lacks.isEmpty() ? 200 : 503,
                "application/json",
                body.toString().getBytes(UTF_8));
    }

    private static void send(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
        } else {
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
