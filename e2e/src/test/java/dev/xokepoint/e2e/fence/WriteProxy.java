package dev.xokepoint.e2e.fence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.xokepoint.e2e.Site;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/// Stands between the catalog and OpenFGA. It passes everything on but Writes, which it hands to the test, and
/// never answers.
final class WriteProxy implements AutoCloseable {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final BlockingQueue<Write> writes = new LinkedBlockingQueue<>();
    private final Site site = new Site();
    private final String openFgaUrl;

    final class Write {
        private final HttpRequest request;
        private final String body;

        private Write(HttpRequest request, String body) {
            this.request = request;
            this.body = body;
        }

        /// Whether its fence is the settled one.
        boolean isLast() {
            return !body.substring(body.indexOf("\"writes\""))
                    .replaceFirst("(?s)\"deletes\".*", "")
                    .contains(".unsettled");
        }

        /// Sends it to OpenFGA, and says whether that took it.
        boolean land() {
            return send(request).statusCode() == 200;
        }
    }

    WriteProxy(String openFgaUrl) throws Exception {
        this.openFgaUrl = openFgaUrl;
        site.serve("/stores", this::pass);
    }

    String url() {
        return site.url();
    }

    Write nextWrite() throws InterruptedException {
        return Objects.requireNonNull(writes.poll(1, TimeUnit.MINUTES), "The catalog sent no Write");
    }

    private void pass(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        var request = HttpRequest.newBuilder(URI.create(openFgaUrl + exchange.getRequestURI()))
                .header("Authorization", exchange.getRequestHeaders().getFirst("Authorization"))
                .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofString(body))
                .build();
        if (request.uri().getPath().endsWith("/write")) {
            writes.add(new Write(request, body));
        } else {
            var response = send(request);
            Site.answer(exchange, response.statusCode(), response.body());
        }
    }

    private HttpResponse<String> send(HttpRequest request) {
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .orTimeout(10, TimeUnit.SECONDS)
                .join();
    }

    @Override
    public void close() {
        site.close();
        http.shutdownNow();
    }
}
