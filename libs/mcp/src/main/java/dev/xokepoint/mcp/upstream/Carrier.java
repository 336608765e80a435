package dev.xokepoint.mcp.upstream;

import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import io.netty.handler.codec.http.FullHttpRequest;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// Takes one request to a server, at most once, and brings back the messages about it.
sealed interface Carrier permits Exchange, Posting {
    /// Completes when no more messages can come, and fails with an [UpstreamException].
    CompletableFuture<?> send(FullHttpRequest request);

    /// Whether it may stay open after the response.
    boolean isStream();

    void setReading(boolean reading);

    /// It does nothing once the carrier has ended.
    void abort(Kind kind, String sentence);

    /// A modern server sends that error with HTTP 400, which otherwise ends the request unread.
    default void expectMissingCapability() {}

    default @Nullable String sessionId() {
        return null;
    }

    /// For how long no other request has kept this one's messages from being read.
    default long unhinderedNanos() {
        return Long.MAX_VALUE;
    }
}
