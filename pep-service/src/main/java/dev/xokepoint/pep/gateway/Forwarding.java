package dev.xokepoint.pep.gateway;

import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.inbound.Replies;
import dev.xokepoint.mcp.upstream.Rpc;
import dev.xokepoint.mcp.upstream.Session;
import dev.xokepoint.mcp.upstream.ToolCall;
import dev.xokepoint.mcp.upstream.UpstreamException;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.pep.routing.Route;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Refusal;
import dev.xokepoint.records.Decisions;
import dev.xokepoint.records.Refusals;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// Sends an allowed call to its server at most once, relays what comes back, and reports the outcome.
final class Forwarding {
    private static final String AGENT_LEFT = "The agent closed the connection.";

    private final Visit visit;
    private final Lane lane;
    private final Replies replies;
    private final Value progressToken;
    private final Channel agent;
    private final ChannelFutureListener onClose = _ -> cancel();
    private final long started = System.nanoTime();
    private @Nullable Rpc rpc;

    Forwarding(Visit visit, Lane lane, Replies replies, Value progressToken) {
        this.visit = visit;
        this.lane = lane;
        this.replies = replies;
        this.progressToken = progressToken;
        agent = visit.post().channel();
    }

    void run(Route route, ToolCall call) {
        Duration tokenLife = visit.tokenLife();
        long deadline = started + (tokenLife.compareTo(route.total()) < 0 ? tokenLife : route.total()).toNanos();
        // In the legacy versions, a closed connection is no cancellation.
        if (replies.request().version().isModern()) {
            var _ = agent.closeFuture().addListener(onClose);
        }
        visit.await(
                lane.sessions()
                        .use(
                                lane.client(),
                                visit.sessionKey(route),
                                deadline,
                                session -> send(session, call, route.idle(), deadline)),
                this::relay,
                this::fail);
    }

    private CompletableFuture<Value> send(Session session, ToolCall call, Duration idle, long deadline) {
        if (!agent.isActive()) {
            return CompletableFuture.failedFuture(UpstreamException.unusable(AGENT_LEFT));
        }
        var sending = new Rpc(lane.client(), session, idle, deadline);
        rpc = sending;
        return sending.call(call, params -> {
            if (progressToken.isPresent()) {
                visit.event(replies.progress(params, progressToken), sending::setReading);
            }
        });
    }

    private void cancel() {
        if (rpc != null) {
            rpc.cancel(AGENT_LEFT);
        }
    }

    private void relay(Value response) {
        Value result = response.get("result");
        Value type = result.get("resultType");
        if (type.isSet() && !type.text().equals("complete")) {
            fail(UpstreamException.unusable("The server's result is not complete, and the gateway relays no other."));
            return;
        }
        boolean succeeded = result.isObject() && !result.get("isError").isTrue();
        end(succeeded ? Outcome.Kind.KIND_SUCCEEDED : Outcome.Kind.KIND_TOOL_ERROR, "");
        visit.reply(replies.relay(response));
    }

    private void fail(Throwable failure) {
        var kind = rpc == null
                ? UpstreamException.Kind.NOT_SENT
                : failure instanceof UpstreamException known ? known.kind() : UpstreamException.Kind.FAILED;
        String sentence = Words.of(failure);
        end(
                switch (kind) {
                    case NOT_SENT -> Outcome.Kind.KIND_NOT_RUN;
                    case FAILED, UNREADABLE -> Outcome.Kind.KIND_SERVER_FAILED;
                    case TIMED_OUT -> Outcome.Kind.KIND_TIMED_OUT;
                    case CANCELLED -> Outcome.Kind.KIND_CANCELLED;
                },
                sentence);
        Refusal refusal = Refusals.of(Reason.REASON_SERVER_UNAVAILABLE, visit.referenceCode(), "");
        // The agent learns which limit was passed, and nothing of where the server is.
        boolean limit = kind == UpstreamException.Kind.TIMED_OUT || kind == UpstreamException.Kind.UNREADABLE;
        visit.send(
                limit
                        ? refusal.toBuilder()
                                .setMessage(refusal.getMessage() + ". " + sentence)
                                .build()
                        : refusal);
    }

    private void end(Outcome.Kind kind, String detail) {
        var _ = agent.closeFuture().removeListener(onClose);
        visit.report(Outcome.newBuilder()
                .setReferenceCode(visit.referenceCode())
                .setKind(kind)
                .setMicros((System.nanoTime() - started) / 1_000)
                .setDetail(Words.clip(detail, Decisions.MAX_DETAIL))
                .build());
    }
}
