package dev.xokepoint.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Tls;
import dev.xokepoint.kit.Words;
import dev.xokepoint.kit.telemetry.Telemetry;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;

/// A service's metrics, liveness and readiness over HTTP, on a port that agents never see.
final class OperationsListener implements AutoCloseable {
    private static final int FIRST_PORT = 9464;
    private static final String TOKEN = "METRICS_TOKEN_SHA256";

    private final Telemetry telemetry;
    private final Optional<String> tokenDigest;
    private final HttpServer server;

    OperationsListener(Role role, Settings settings) {
        telemetry = settings.telemetry();
        InetSocketAddress address = settings.listenAddress(
                role.operationsSetting(),
                "127.0.0.1:" + defaultPort(role),
                settings.tls().isPresent());
        tokenDigest = settings.find(TOKEN).map(_ -> settings.requireDigest(TOKEN));
        try {
            server = settings.tls().isPresent() ? https(address, settings.tls().get()) : HttpServer.create(address, 0);
        } catch (IOException e) {
            throw new StartException(
                    "Cannot listen on " + address.getHostString() + ":" + address.getPort() + " (" + Words.of(e)
                            + "): choose another address with " + Settings.PREFIX + role.operationsSetting() + ".",
                    e);
        }
        server.createContext("/", this::answer);
        server.setExecutor(Thread::startVirtualThread);
        server.start();
    }

    private static HttpServer https(InetSocketAddress address, Tls tls) throws IOException {
        var server = HttpsServer.create(address, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls.context()));
        return server;
    }

    private static int defaultPort(Role role) {
        return FIRST_PORT + List.of(Role.values()).indexOf(role);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            switch (exchange.getRequestURI().getPath()) {
                case "/metrics" -> metrics(exchange);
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

    /// They name servers and show their traffic, so they are not for strangers.
    private void metrics(HttpExchange exchange) throws IOException {
        String shown = Credentials.bearer(exchange.getRequestHeaders().getFirst("Authorization"));
        if (tokenDigest.equals(Optional.of(Credentials.digest(shown)))) {
            send(
                    exchange,
                    200,
                    PrometheusTextFormatWriter.CONTENT_TYPE,
                    telemetry.metrics().scrape());
        } else {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
            String cause = "Send the bearer token that " + Settings.PREFIX + TOKEN + " names.\n";
            send(exchange, 401, "text/plain", cause.getBytes(UTF_8));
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
