package dev.xokepoint.mcp.upstream;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Version;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.AsciiString;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// What the gateway has agreed with a server. Every header that a server gets is made here, from
/// the authorized call or by a [Credential], and none is copied from an agent.
///
/// @param version null until `initialize` is answered
/// @param id null if the server issues none
/// @param stream where answers come, over HTTP+SSE
public record Session(
        Endpoint endpoint,
        @Nullable Version version,
        @Nullable String id,
        @Nullable SessionStream stream) {
    private static final AsciiString BOTH_TYPES = AsciiString.cached("application/json, text/event-stream");
    private static final AsciiString USER_AGENT = AsciiString.cached("xokepoint");
    private static final long ACKNOWLEDGE_NANOS = SECONDS.toNanos(5);

    Session(Endpoint endpoint, @Nullable Version version, @Nullable String id) {
        this(endpoint, version, id, null);
    }

    /// The same session, for requests that carry this credential.
    Session with(@Nullable Credential credential) {
        return Objects.equals(credential, endpoint.credential())
                ? this
                : new Session(endpoint.with(credential), version, id, stream);
    }

    /// Whether the server can tell this session from another, and so keep state for it.
    boolean isStateful() {
        return id != null || stream != null;
    }

    boolean isClosed() {
        return stream != null && stream.isClosed();
    }

    boolean isModern() {
        return version != null && version.isModern();
    }

    FullHttpRequest post(Splice message) {
        var request = request(HttpMethod.POST, message.toBytes());
        request.headers().add(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON);
        return request;
    }

    /// Opens the stream of HTTP+SSE.
    FullHttpRequest listen() {
        var request = request(HttpMethod.GET, new byte[0]);
        request.headers()
                .set(HttpHeaderNames.ACCEPT, HttpHeaderValues.TEXT_EVENT_STREAM)
                .remove(HttpHeaderNames.CONTENT_LENGTH);
        return request;
    }

    /// Sends a notification or a response, to which no answer is due.
    CompletableFuture<?> tell(Client client, Splice message) {
        return acknowledged(client, post(message), ACKNOWLEDGE_NANOS);
    }

    /// `deadline` is in the terms of [System#nanoTime]
    CompletableFuture<?> tell(Client client, Splice message, long deadline) {
        return acknowledged(client, post(message), Math.min(ACKNOWLEDGE_NANOS, deadline - System.nanoTime()));
    }

    /// Frees the server's side of the session. The server may decline, so this never fails.
    CompletableFuture<?> close(Client client) {
        if (stream != null) {
            stream.close();
        }
        return id == null
                ? CompletableFuture.completedFuture(true)
                : acknowledged(client, request(HttpMethod.DELETE, new byte[0]), ACKNOWLEDGE_NANOS)
                        .handle((_, _) -> true);
    }

    private CompletableFuture<?> acknowledged(Client client, FullHttpRequest request, long nanos) {
        var exchange = new Exchange(client, endpoint, null);
        var timer =
                client.loop().schedule(() -> exchange.fail("The server did not answer in time."), nanos, NANOSECONDS);
        var ended = exchange.send(request);
        Futures.onDone(ended, (_, _) -> timer.cancel(false));
        return ended;
    }

    private FullHttpRequest request(HttpMethod method, byte[] body) {
        var request = new DefaultFullHttpRequest(
                HttpVersion.HTTP_1_1, method, endpoint.target(), Unpooled.wrappedBuffer(body));
        var headers = request.headers()
                .add(HttpHeaderNames.HOST, endpoint.authority())
                .add(HttpHeaderNames.USER_AGENT, USER_AGENT)
                .add(HttpHeaderNames.ACCEPT, BOTH_TYPES)
                .add(HttpHeaderNames.ACCEPT_ENCODING, HttpHeaderValues.IDENTITY)
                .addInt(HttpHeaderNames.CONTENT_LENGTH, body.length);
        if (version != null) {
            headers.add(Names.VERSION_HEADER, version.date());
        }
        if (id != null) {
            headers.add(Names.SESSION_HEADER, id);
        }
        return request;
    }
}
