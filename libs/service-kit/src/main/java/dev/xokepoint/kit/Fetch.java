package dev.xokepoint.kit;

import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/// Asks a configured source for JSON, within a time and a size. It follows no redirect, which would carry
/// a credential to a place that nobody configured.
public final class Fetch {
    /// Offering h2c makes some servers lose the request.
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /// The source answered, and not with a 200.
    public static final class StatusException extends IOException {
        private final String body;

        private StatusException(int status, byte[] body) {
            super("it answered HTTP " + status);
            this.body = new String(body, StandardCharsets.UTF_8);
        }

        /// Not fit to show: it may repeat what the source was sent.
        public String body() {
            return body;
        }
    }

    private Fetch() {}

    /// A failure's message is a clause that quotes neither the URL nor the answer.
    public static CompletableFuture<byte[]> json(HttpRequest.Builder request, Duration timeout, int maxBytes) {
        var exchange = HTTP.sendAsync(
                request.setHeader("Accept", "application/json").build(),
                BodyHandlers.limiting(BodyHandlers.ofByteArray(), maxBytes));
        return exchange.copy()
                .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .handle((response, failure) -> {
                    if (failure != null) {
                        exchange.cancel(true);
                        throw new CompletionException(
                                new IOException(describe(Futures.cause(failure), timeout, maxBytes)));
                    }
                    if (response.statusCode() != 200) {
                        throw new CompletionException(new StatusException(response.statusCode(), response.body()));
                    }
                    return response.body();
                });
    }

    private static String describe(Throwable failure, Duration timeout, int maxBytes) {
        return switch (failure) {
            case TimeoutException _ -> "it did not answer within " + timeout.toMillis() + " ms";
            case ConnectException _ -> "it cannot be reached";
            case SSLException _ -> "TLS failed: " + Trust.explain(failure);
            default ->
                Words.of(failure).contains("capacity")
                        ? "its answer is larger than " + maxBytes + " bytes"
                        : "its answer is not valid HTTP, or broke off";
        };
    }
}
