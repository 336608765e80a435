package dev.xokepoint.pep.gateway;

import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.upstream.Rpc;
import dev.xokepoint.mcp.upstream.Session;
import dev.xokepoint.mcp.upstream.ToolCall;
import dev.xokepoint.mcp.upstream.UpstreamException;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.pep.calls.RunningCall;
import dev.xokepoint.pep.calls.Stop;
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
    private static final int CANCELLED = -31499;

    private final Visit visit;
    private final Lane lane;
    private final Route route;
    private final RunningCall running;
    private final Relaying relaying;
    private final Channel agent;
    private final ChannelFutureListener onClose;
    private final long started = System.nanoTime();
    private final boolean tokenEndsFirst;
    private final long deadline;
    private @Nullable Rpc rpc;

    Forwarding(Visit visit, Lane lane, Route route, RunningCall running, Relaying relaying) {
        this.visit = visit;
        this.lane = lane;
        this.route = route;
        this.running = running;
        this.relaying = relaying;
        agent = visit.post().channel();
        onClose = _ -> running.stop(Stop.AGENT_LEFT);
        Duration tokenLife = visit.tokenLife();
        tokenEndsFirst = tokenLife.compareTo(route.total()) < 0;
        deadline = started + (tokenEndsFirst ? tokenLife : route.total()).toNanos();
    }

    void run(ToolCall call) {
        // No session is opened for a call that will not be sent, as one opened during shutdown is never ended.
        Stop stopped = running.stopped();
        if (stopped != null) {
            fail(UpstreamException.unusable(stopped.sentence()));
            return;
        }
        // In the legacy versions, a closed connection is no cancellation.
        if (relaying.agentIsModern()) {
            var _ = agent.closeFuture().addListener(onClose);
        }
        visit.await(
                lane.sessions()
                        .use(
                                lane.client(),
                                visit.sessionKey(route),
                                visit.credential(route, lane.credentials()),
                                deadline,
                                session -> send(session, call)),
                this::relay,
                this::fail);
    }

    private CompletableFuture<Value> send(Session session, ToolCall call) {
        Stop stopped = agent.isActive() ? running.stopped() : Stop.AGENT_LEFT;
        if (stopped != null) {
            return CompletableFuture.failedFuture(UpstreamException.unusable(stopped.sentence()));
        }
        var sending = new Rpc(lane.client(), session, route.idle(), deadline);
        rpc = sending;
        running.onStop(cause -> sending.cancel(cause.sentence()));
        Value token = relaying.call().progressToken();
        return sending.call(call, params -> {
            if (token.isPresent()) {
                visit.event(relaying.replies().progress(params, token), sending::setReading);
            }
        });
    }

    private void relay(Value response) {
        switch (relaying.judge(response)) {
            case Relaying.Unusable unusable -> fail(UpstreamException.unusable(unusable.sentence()));
            case Relaying.Relay relay -> {
                end(relay.kind(), relay.detail());
                visit.reply(relay.status(), relay.message());
            }
        }
    }

    private void fail(Throwable failure) {
        var kind = rpc == null
                ? UpstreamException.Kind.NOT_SENT
                : failure instanceof UpstreamException known ? known.kind() : UpstreamException.Kind.FAILED;
        boolean overdue = kind == UpstreamException.Kind.TIMED_OUT && System.nanoTime() - deadline >= 0;
        String sentence = overdue ? whyOverdue() : Words.of(failure);
        end(
                switch (kind) {
                    case NOT_SENT -> Outcome.Kind.KIND_NOT_RUN;
                    case FAILED, UNREADABLE -> Outcome.Kind.KIND_SERVER_FAILED;
                    case TIMED_OUT -> Outcome.Kind.KIND_TIMED_OUT;
                    case CANCELLED -> Outcome.Kind.KIND_CANCELLED;
                },
                sentence);
        // Some clients end their whole session at a 5xx, which their own cancellation must not cause.
        if (running.stopped() == Stop.CANCELLED) {
            visit.send(Refusals.of(200, CANCELLED, "The call was cancelled", visit.referenceCode()));
            return;
        }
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

    private String whyOverdue() {
        return tokenEndsFirst
                ? "The token expired during the call."
                : "The server did not finish within the time limit of "
                        + route.total().toMillis() + " ms.";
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
