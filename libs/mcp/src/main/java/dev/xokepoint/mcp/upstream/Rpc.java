package dev.xokepoint.mcp.upstream;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import dev.xokepoint.mcp.wire.HeaderParam;
import dev.xokepoint.mcp.wire.HeaderText;
import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.util.concurrent.Future;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One JSON-RPC request to a server, under the gateway's own id and time limits. Its futures complete
/// on the client's event loop, and fail with an [UpstreamException].
public final class Rpc {
    static final String PROGRESS = "notifications/progress";

    /// To a server without sessions all instances are one client, so their ids must differ, or one's
    /// cancellation could name another's call. JavaScript reads integers exactly up to 2^53.
    private static final AtomicLong IDS = new AtomicLong(new SecureRandom().nextLong(1L << 48));

    private static final String MODERN_META = "\"" + Names.VERSION_KEY + "\":\"" + Version.V2026_07_28.date() + "\",\""
            + Names.CAPABILITIES_KEY + "\":{}";

    /// How long a stream may go on after its response, for its connection to be used again.
    private static final long LINGER_NANOS = Duration.ofSeconds(1).toNanos();

    private final Client client;
    private final Session session;
    private final Carrier exchange;
    private final ServerRequests requests;
    private final String id = Long.toString(IDS.incrementAndGet());
    private final CompletableFuture<Value> response = new CompletableFuture<>();
    private final Duration idle;
    private final long deadline;
    private Consumer<Value> progress = _ -> {};
    private @Nullable Future<?> timer;
    private long lastHeard = System.nanoTime();
    private boolean reading = true;
    private boolean cancellable;

    /// `deadline` is in the terms of [System#nanoTime]
    public Rpc(Client client, Session session, Duration idle, long deadline) {
        this.client = client;
        this.session = session;
        this.idle = idle;
        this.deadline = deadline;
        requests = new ServerRequests(client, session);
        SessionStream stream = session.stream();
        exchange = stream == null
                ? new Exchange(client, session.endpoint(), this::onMessage)
                : new Posting(client, session.endpoint(), stream, id, this::onMessage);
    }

    /// Gives the whole response, with a `result` or an `error`. `onProgress` gets each event's `params`.
    /// Progress is always asked for, since it is how a long call shows that it is alive.
    public CompletableFuture<Value> call(ToolCall call, Consumer<Value> onProgress) {
        progress = onProgress;
        cancellable = true;
        var params = new Splice()
                .raw("\"name\":")
                .text(call.name())
                .raw(",\"arguments\":")
                .add(call.arguments())
                .raw(",\"_meta\":{\"progressToken\":" + id + (session.isModern() ? "," + MODERN_META : ""));
        if (!call.traceparent().isEmpty()) {
            params.raw(",\"traceparent\":").text(call.traceparent());
        }
        params.raw("}");
        if (call.requestState().isPresent()) {
            params.raw(",\"requestState\":").add(call.requestState());
        }
        var request = request("tools/call", params);
        if (session.isModern()) {
            exchange.expectMissingCapability();
            request.headers().add(Names.NAME_HEADER, HeaderText.encode(call.name()));
        }
        // Some servers want these in a legacy session too.
        for (HeaderParam param : call.headerParams()) {
            String value = param.valueFor(call.arguments());
            if (value != null) {
                request.headers().add(param.header(), value);
            }
        }
        return send(request);
    }

    /// Gives the `result` of a request of the gateway's own. `params` is members, without braces.
    CompletableFuture<Value> ask(String method, Splice params) {
        if (session.isModern()) {
            params.raw((params.isEmpty() ? "" : ",") + "\"_meta\":{" + MODERN_META + "}");
        }
        return send(request(method, params)).thenApply(answer -> {
            if (!answer.get("result").isObject()) {
                Value code = answer.get("error").get("code");
                throw UpstreamException.unusable("The server answered " + method + " with an error"
                        + (code.isNumber() && code.length() < 12 ? " of code " + code.json() : "") + ".");
            }
            return answer.get("result");
        });
    }

    @Nullable
    String sessionId() {
        return exchange.sessionId();
    }

    /// Back-pressure. Time spent not reading is not the server's silence.
    public void setReading(boolean reading) {
        if (this.reading != reading) {
            this.reading = reading;
            lastHeard = System.nanoTime();
            exchange.setReading(reading);
        }
    }

    public void cancel(String sentence) {
        exchange.abort(Kind.CANCELLED, sentence);
    }

    private FullHttpRequest request(String method, Splice params) {
        var request = session.post(new Splice()
                .raw("{\"jsonrpc\":\"2.0\",\"id\":" + id + ",\"method\":\"" + method + "\",\"params\":{")
                .add(params)
                .raw("}}"));
        if (session.isModern()) {
            request.headers().add(Names.METHOD_HEADER, method);
        }
        return request;
    }

    private CompletableFuture<Value> send(FullHttpRequest request) {
        watch();
        Futures.onDone(exchange.send(request), (_, failure) -> onEnd(failure));
        return response;
    }

    /// One timer serves both limits, and is moved only when it fires.
    private void watch() {
        long now = System.nanoTime();
        long untilIdle = idle.toNanos() - (reading ? Math.min(now - lastHeard, exchange.unhinderedNanos()) : 0);
        if (deadline - now <= 0) {
            exchange.abort(Kind.TIMED_OUT, "The server did not finish within the time limit.");
        } else if (untilIdle <= 0) {
            exchange.abort(Kind.TIMED_OUT, "The server sent nothing for " + idle.toMillis() + " ms.");
        } else {
            setTimer(this::watch, Math.min(deadline - now, untilIdle));
        }
    }

    private void setTimer(Runnable task, long nanos) {
        clearTimer();
        timer = client.loop().schedule(task, nanos, NANOSECONDS);
    }

    private void clearTimer() {
        if (timer != null) {
            timer.cancel(false);
        }
    }

    private void onMessage(Value message) {
        if (response.isDone()) {
            return;
        }
        lastHeard = System.nanoTime();
        Value method = message.get("method");
        if (!method.isPresent()) {
            if (isOurs(message.get("id"))
                    && (message.get("result").isObject() || message.get("error").isObject())) {
                if (exchange.isStream()) {
                    setReading(true);
                    setTimer(() -> cancel("The stream outlived its response."), LINGER_NANOS);
                }
                response.complete(message);
            }
        } else if (message.get("id").isSet()) {
            requests.answer(message);
        } else if (method.text().equals(PROGRESS)
                && isOurs(message.get("params").get("progressToken"))) {
            progress.accept(message.get("params"));
        }
    }

    private boolean isOurs(Value echoed) {
        return id.equals(idOf(echoed));
    }

    /// Some servers echo a number as a string.
    static String idOf(Value echoed) {
        return echoed.isString() ? echoed.text() : echoed.json();
    }

    private void onEnd(@Nullable Throwable failure) {
        clearTimer();
        if (response.isDone()) {
            return;
        }
        // To a legacy server, a closed connection is no cancellation.
        if (cancellable && !session.isModern() && mayStillRun(failure)) {
            client.cancelling(session.tell(
                    client,
                    new Splice()
                            .raw("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":")
                            .raw("{\"requestId\":" + id + "}}")));
        }
        response.completeExceptionally(
                failure != null ? failure : UpstreamException.unusable("The server's answer holds no response."));
    }

    /// A 3xx or 4xx refuses the call. A 5xx may come from a proxy that gave up on a server which still works.
    private static boolean mayStillRun(@Nullable Throwable failure) {
        return !(failure instanceof UpstreamException stopped)
                || (stopped.kind() != Kind.NOT_SENT && (stopped.status() < 300 || stopped.status() >= 500));
    }
}
