package dev.xokepoint.pdp.adapters;

import static java.util.Objects.requireNonNull;

import dev.xokepoint.kit.telemetry.Traceparent;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.inbound.Bearer;
import dev.xokepoint.mcp.inbound.Decoder;
import dev.xokepoint.pdp.admit.Message;
import dev.xokepoint.pdp.api.Authorizer;
import dev.xokepoint.pdp.gateways.Asker;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.snapshots.Pushes;
import dev.xokepoint.snapshots.Snapshot;
import io.netty.handler.codec.http.HttpHeaders;
import java.time.InstantSource;

/// What every adapter works with.
public record Desk(Authorizer authorizer, Pushes<Policy> pushes, Decoder decoder, Limits limits, InstantSource clock) {
    public Desk(Authorizer authorizer, Pushes<Policy> pushes, Limits limits, InstantSource clock) {
        this(authorizer, pushes, new Decoder(limits.maxJsonDepth()), limits, clock);
    }

    /// For the gateway whose gRPC call is being handled, and the agent that sent it these headers.
    public Inquiry inquiry(String server, HttpHeaders headers, String sourceAddress) {
        return new Inquiry(
                this,
                Asker.calling(),
                new Message(Bearer.token(headers), server, "", sourceAddress, headers.get(Traceparent.HEADER, "")));
    }

    /// There is one, since a gateway is known only from a snapshot. It may be stale.
    Snapshot snapshot() {
        return requireNonNull(pushes.held()).compiled().snapshot();
    }
}
