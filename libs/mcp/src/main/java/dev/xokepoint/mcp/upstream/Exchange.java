package dev.xokepoint.mcp.upstream;

import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_ENCODING;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_TYPE;

import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Trust;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.upstream.Endpoint.Origin;
import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import dev.xokepoint.mcp.wire.Capabilities;
import dev.xokepoint.mcp.wire.MessageBuffer;
import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.SseParser;
import dev.xokepoint.mcp.wire.Value;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One HTTP request, sent at most once, and the JSON-RPC messages of its answer, in JSON or SSE.
final class Exchange implements Carrier {
    private final Client client;
    private final Origin origin;
    private final @Nullable Credential credential;
    private final @Nullable Consumer<Value> messages;
    private final MessageBuffer body;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private Credential.@Nullable Header shown;
    private @Nullable Connection connection;
    private @Nullable HttpResponse head;
    private @Nullable SseParser events;
    private @Nullable Consumer<ByteBuf> rawEvents;
    private boolean released;
    private boolean mayLackCapability;

    /// With no `messages`, any 2xx is an acknowledgement, whatever its body.
    Exchange(Client client, Endpoint endpoint, @Nullable Consumer<Value> messages) {
        this.client = client;
        origin = endpoint.origin();
        credential = endpoint.credential();
        this.messages = messages;
        body = new MessageBuffer(client.limits().maxMessageBytes());
    }

    /// For an answer that must be a stream of events, which `reader` takes apart.
    static Exchange ofEvents(Client client, Endpoint endpoint, Consumer<ByteBuf> reader) {
        var exchange = new Exchange(client, endpoint, null);
        exchange.rawEvents = reader;
        return exchange;
    }

    /// Completes when a 2xx answer has been read to its end, and fails with an [UpstreamException].
    @Override
    public CompletableFuture<?> send(FullHttpRequest request) {
        if (credential == null) {
            connect(request);
        } else if (credential instanceof Credential.Header stored) {
            connect(request, stored);
        } else {
            Futures.onDone(
                    credential.current(),
                    (header, failure) -> client.run(() -> {
                        if (failure != null) {
                            ended.completeExceptionally(UpstreamException.noCredential(Words.of(failure)));
                        } else if (header != null && !ended.isDone()) {
                            connect(request, header);
                        }
                    }));
        }
        return ended;
    }

    private void connect(FullHttpRequest request, Credential.Header header) {
        shown = header;
        request.headers().set(header.name(), header.value());
        connect(request);
    }

    private void connect(FullHttpRequest request) {
        Futures.onDone(client.borrow(origin), (borrowed, failure) -> {
            if (failure != null) {
                fail("Cannot connect to " + origin.host() + ":" + origin.port() + ": " + Trust.explain(failure) + ".");
            } else if (borrowed != null && ended.isDone()) {
                client.giveBack(origin, borrowed);
            } else if (borrowed != null) {
                connection = borrowed;
                borrowed.send(this, request);
            }
        });
    }

    @Override
    public void expectMissingCapability() {
        mayLackCapability = true;
    }

    private boolean isRefused() {
        return head != null && head.status().code() == 400;
    }

    @Override
    public boolean isStream() {
        return events != null;
    }

    @Override
    public @Nullable String sessionId() {
        return head == null ? null : head.headers().get(Names.SESSION_HEADER);
    }

    @Override
    public void setReading(boolean reading) {
        if (connection != null && !released) {
            connection.setReading(reading);
        }
    }

    void read(HttpObject part) {
        if (part.decoderResult().isFailure()) {
            fail("The server's answer is not valid HTTP.");
        } else if (part instanceof HttpResponse response) {
            // A 1xx comes before the real answer.
            if (response.status().code() >= 200) {
                head = response;
                begin(response);
            }
        } else if (head != null && part instanceof HttpContent content) {
            if (!take(content.content())) {
                failTooLarge();
            } else if (part instanceof LastHttpContent) {
                end(HttpUtil.isKeepAlive(head));
            }
        }
    }

    /// False past the limit.
    private boolean take(ByteBuf bytes) {
        if (rawEvents != null) {
            rawEvents.accept(bytes);
            return true;
        }
        return events == null ? body.append(bytes, bytes.readableBytes()) : events.feed(bytes);
    }

    private void begin(HttpResponse response) {
        int status = response.status().code();
        String type = response.headers().get(CONTENT_TYPE, "");
        if (status == 401 && credential != null && shown != null) {
            credential.refused(shown);
        }
        if (status >= 300 && !(mayLackCapability && isRefused() && type.startsWith("application/json"))) {
            fail("The server answered HTTP " + status + hint(status));
        } else if (!response.headers().get(CONTENT_ENCODING, "identity").equalsIgnoreCase("identity")) {
            fail("The server compressed its answer, although it was asked not to.");
        } else if (type.regionMatches(true, 0, "text/event-stream", 0, 17)) {
            events = new SseParser(client.limits().maxMessageBytes(), this::deliver);
        } else if (rawEvents != null) {
            fail("The server's answer is no stream of events.");
        } else if (!body.reserve(HttpUtil.getContentLength(response, 0L))) {
            failTooLarge();
        }
    }

    private String hint(int status) {
        return switch (status) {
            case 301, 302, 303, 307, 308 -> ", a redirect, which is never followed: give the URL that it leads to.";
            case 401, 403 -> shown == null ? ": it wants a credential." : ": it refused the gateway's credential.";
            default -> ".";
        };
    }

    /// The connection goes back first, so that the request which this answer leads to can use it.
    private void end(boolean reusable) {
        Connection used = connection;
        if (used == null || ended.isDone()) {
            return;
        }
        if (reusable) {
            client.giveBack(origin, used);
        } else {
            used.close();
        }
        released = true;
        body.drainTo(this::deliver);
        if (mayLackCapability && isRefused()) {
            fail("The server answered HTTP 400.");
        }
        ended.complete(true);
    }

    private void deliver(byte[] bytes, int length) {
        if (messages == null || ended.isDone()) {
            return;
        }
        try {
            Value message = Value.scan(bytes, length, client.limits().maxJsonDepth());
            if (!(mayLackCapability && isRefused()) || Capabilities.areMissing(message)) {
                message.forEachMessage(messages);
            }
        } catch (MalformedJsonException e) {
            abort(Kind.UNREADABLE, unreadable(e));
        }
    }

    private void failTooLarge() {
        abort(Kind.UNREADABLE, tooLarge(client.limits()));
    }

    static String unreadable(MalformedJsonException fault) {
        return "The server's answer cannot be read: " + fault.getMessage() + ".";
    }

    static String tooLarge(Limits limits) {
        return "A message of the server is larger than the limit of " + limits.maxMessageBytes()
                + " bytes (XOKEPOINT_MAX_MESSAGE_BYTES).";
    }

    void fail(String sentence) {
        abort(Kind.FAILED, sentence);
    }

    /// Closes the connection. It does nothing once the exchange has ended.
    @Override
    public void abort(Kind kind, String sentence) {
        if (ended.isDone()) {
            return;
        }
        if (kind == Kind.TIMED_OUT && credential != null && shown == null) {
            ended.completeExceptionally(UpstreamException.noCredential("No token came within the time limit."));
            return;
        }
        if (connection != null && !released) {
            released = true;
            connection.close();
        }
        ended.completeExceptionally(new UpstreamException(
                connection != null ? kind : Kind.NOT_SENT,
                head == null ? 0 : head.status().code(),
                sentence));
    }
}
