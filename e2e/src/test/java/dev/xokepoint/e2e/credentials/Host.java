package dev.xokepoint.e2e.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.xokepoint.e2e.harness.Authority;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;

/// HTTPS on loopback, which keeps every request that it gets.
final class Host implements AutoCloseable {
    /// `name` is the path, without its first slash.
    record Request(String name, Headers headers, String body) {
        String header(String header) {
            return Objects.requireNonNullElse(headers.getFirst(header), "");
        }

        String bearer() {
            return header("Authorization").replaceFirst("^Bearer ", "");
        }

        String whole() {
            return name + headers.entrySet() + body;
        }
    }

    interface Handler {
        void answer(Request request, HttpExchange http) throws IOException;
    }

    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final HttpsServer server;

    Host(Authority authority, Handler handler) throws IOException {
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256, "/", http -> {
            var request = new Request(
                    http.getRequestURI().getPath().substring(1),
                    http.getRequestHeaders(),
                    new String(http.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            http.getResponseHeaders().add("Content-Type", "application/json");
            handler.answer(request, http);
        });
        server.setHttpsConfigurator(new HttpsConfigurator(authority.context()));
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.start();
    }

    String url() {
        return "https://localhost:" + server.getAddress().getPort();
    }

    List<Request> got(String name) {
        return requests.stream().filter(request -> request.name().equals(name)).toList();
    }

    List<Request> got(String name, String method) {
        return got(name).stream()
                .filter(request -> request.body().contains('"' + method + '"'))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
