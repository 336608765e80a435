package dev.xokepoint.e2e.adapters;

import dev.xokepoint.e2e.Caller;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;

/// Requests with exactly the headers that a test names.
final class Web {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Web() {}

    /// Each header is `Name=value`.
    static Caller.Reply send(String method, URI url, byte[] body, List<String> headers) {
        var request = HttpRequest.newBuilder(url)
                .timeout(Duration.ofSeconds(60))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        headers.stream().map(header -> header.split("=", 2)).forEach(pair -> request.header(pair[0], pair[1]));
        var response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Caller.Reply(response.statusCode(), response.headers(), response.body(), Duration.ZERO);
    }

    static String newTraceId() {
        UUID random = UUID.randomUUID();
        return HexFormat.of().toHexDigits(random.getMostSignificantBits())
                + HexFormat.of().toHexDigits(random.getLeastSignificantBits());
    }

    static String traceparent(String traceId) {
        return "00-" + traceId + "-00f067aa0ba902b7-01";
    }
}
