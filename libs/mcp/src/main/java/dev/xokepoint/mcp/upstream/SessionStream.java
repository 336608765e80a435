package dev.xokepoint.mcp.upstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import dev.xokepoint.mcp.wire.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// The stream that is an HTTP+SSE session. It is read on the event loop that opened it, and hands each
/// message to the request that it is about. Requests may come from any event loop.
public final class SessionStream {
    private final Client home;
    private final Endpoint url;
    private final Exchange get;
    private final CompletableFuture<Session> announced = new CompletableFuture<>();
    private final Map<String, Posting> waiting = new ConcurrentHashMap<>();
    private final Set<Posting> slow = new HashSet<>();
    private final LostMessages lost = new LostMessages();
    private @Nullable ServerRequests requests;
    private volatile boolean closed;
    private volatile boolean paused;
    private volatile long resumedAt = System.nanoTime();

    private SessionStream(Client home, Endpoint url) {
        this.home = home;
        this.url = url;
        var events = new LastingEvents(
                home.limits().maxMessageBytes(),
                this::onMessage,
                this::onEndpoint,
                () -> onLost(Exchange.tooLarge(home.limits())));
        get = Exchange.ofEvents(home, url, events::feed);
    }

    /// Gives a session that is not yet initialized, once the server has said where to post.
    static CompletableFuture<Session> open(Client client, Endpoint url, long deadline) {
        var stream = new SessionStream(client, url);
        var timer = client.loop()
                .schedule(
                        () -> stream.get.abort(Kind.TIMED_OUT, "The server named no endpoint within the time limit."),
                        deadline - System.nanoTime(),
                        NANOSECONDS);
        Futures.onDone(stream.announced, (_, _) -> timer.cancel(false));
        Futures.onDone(stream.get.send(new Session(url, null, null).listen()), (_, failure) -> stream.onEnd(failure));
        return stream.announced;
    }

    boolean isClosed() {
        return closed;
    }

    boolean isPaused() {
        return paused;
    }

    long readingNanos() {
        return paused ? 0 : System.nanoTime() - resumedAt;
    }

    /// False if no answer could come.
    boolean join(Posting posting) {
        waiting.put(posting.id(), posting);
        return !closed;
    }

    /// For a request that ends with no response.
    void leave(Posting posting) {
        if (waiting.remove(posting.id()) != null) {
            home.run(() -> {
                lost.gaveUp(posting);
                setReading(posting, true);
            });
        }
    }

    /// The stream is read only while every waiting request has room.
    void setReading(Posting posting, boolean reading) {
        home.run(() -> {
            boolean changed = reading ? slow.remove(posting) : waiting.containsKey(posting.id()) && slow.add(posting);
            if (changed) {
                resumedAt = System.nanoTime();
                paused = !slow.isEmpty();
                get.setReading(slow.isEmpty());
            }
        });
    }

    void close() {
        home.run(() -> get.abort(Kind.CANCELLED, "The gateway ended the session."));
    }

    private void onMessage(byte[] bytes, int length) {
        if (!announced.isDone()) {
            return;
        }
        try {
            Value.scan(bytes, length, home.limits().maxJsonDepth()).forEachMessage(this::route);
        } catch (MalformedJsonException e) {
            // Some servers keep the stream alive with events that are not JSON.
            if (bytes[0] == '{' || bytes[0] == '[') {
                onLost(Exchange.unreadable(e));
            }
        }
    }

    private void onEndpoint(byte[] bytes, int length) {
        if (announced.isDone()) {
            return;
        }
        String reference = new String(bytes, 0, length, UTF_8).strip();
        try {
            var session = new Session(url.resolve(reference), null, null, this);
            requests = new ServerRequests(home, session);
            announced.complete(session);
        } catch (UpstreamException e) {
            get.fail(Words.of(e));
        }
    }

    private void route(Value message) {
        String method = message.get("method").text();
        if (method.isEmpty()) {
            Posting posting = waiting.remove(Rpc.idOf(message.get("id")));
            if (posting != null) {
                posting.hear(message, true);
                lost.answered(posting);
                setReading(posting, true);
            }
        } else if (requests != null && message.get("id").isSet()) {
            requests.answer(message);
        } else if (method.equals(Rpc.PROGRESS)) {
            Posting posting = waiting.get(Rpc.idOf(message.get("params").get("progressToken")));
            if (posting != null) {
                posting.hear(message, false);
            }
        } else {
            // A log line names no request, and may be the sign of life of any.
            waiting.values().forEach(posting -> posting.hear(message, false));
        }
    }

    private void onLost(String sentence) {
        if (announced.isDone()) {
            lost.add(waiting.values(), sentence);
        } else {
            get.abort(Kind.UNREADABLE, sentence);
        }
    }

    private void onEnd(@Nullable Throwable failure) {
        closed = true;
        Throwable cause = failure != null ? failure : UpstreamException.unusable("The server ended its stream.");
        announced.completeExceptionally(cause);
        List.copyOf(waiting.values()).forEach(posting -> posting.lose(Kind.FAILED, Words.of(cause)));
    }
}
