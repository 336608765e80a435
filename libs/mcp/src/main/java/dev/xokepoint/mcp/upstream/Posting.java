package dev.xokepoint.mcp.upstream;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import dev.xokepoint.mcp.wire.Value;
import io.netty.handler.codec.http.FullHttpRequest;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/// A request over HTTP+SSE: a POST that is only acknowledged, and whatever the session's stream says of
/// it. Either may end first, since some servers hold the POST until the tool has run.
final class Posting implements Carrier {
    private static final int ACCEPTED = 202;

    private final Client client;
    private final SessionStream stream;
    private final String id;
    private final Consumer<Value> messages;
    private final Exchange post;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private boolean acknowledged;
    private boolean answered;

    Posting(Client client, Endpoint endpoint, SessionStream stream, String id, Consumer<Value> messages) {
        this.client = client;
        this.stream = stream;
        this.id = id;
        this.messages = messages;
        post = new Exchange(client, endpoint, null);
    }

    String id() {
        return id;
    }

    @Override
    public CompletableFuture<?> send(FullHttpRequest request) {
        if (!stream.join(this)) {
            fail(new UpstreamException(Kind.NOT_SENT, 0, "The server has closed the session's stream."));
            return ended;
        }
        Futures.onDone(post.send(request), (_, failure) -> {
            acknowledged = true;
            if (failure != null) {
                fail(failure);
            } else if (answered) {
                ended.complete(true);
            }
        });
        return ended;
    }

    /// Called from the stream's event loop.
    void hear(Value message, boolean isResponse) {
        client.run(() -> {
            if (ended.isDone()) {
                return;
            }
            answered |= isResponse;
            messages.accept(message);
            if (answered && acknowledged) {
                ended.complete(true);
            }
        });
    }

    /// Called from the stream's event loop.
    void lose(Kind kind, String sentence) {
        client.run(() -> abort(kind, sentence));
    }

    @Override
    public void abort(Kind kind, String sentence) {
        // Only the POST knows whether the request has left.
        post.abort(kind, sentence);
        fail(new UpstreamException(kind, ACCEPTED, sentence));
    }

    private void fail(Throwable failure) {
        stream.leave(this);
        ended.completeExceptionally(failure);
    }

    @Override
    public boolean isStream() {
        return true;
    }

    @Override
    public void setReading(boolean reading) {
        stream.setReading(this, reading);
    }

    @Override
    public long unhinderedNanos() {
        return stream.readingNanos();
    }
}
