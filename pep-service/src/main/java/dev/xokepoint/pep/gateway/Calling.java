package dev.xokepoint.pep.gateway;

import com.google.protobuf.UnsafeByteOperations;
import dev.xokepoint.mcp.inbound.BadRequestException;
import dev.xokepoint.mcp.inbound.Profiles;
import dev.xokepoint.mcp.inbound.Replies;
import dev.xokepoint.mcp.inbound.Request;
import dev.xokepoint.mcp.upstream.ToolCall;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.pep.calls.RunningCall;
import dev.xokepoint.pep.calls.RunningCalls;
import dev.xokepoint.pep.calls.Seals;
import dev.xokepoint.pep.routing.Route;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.records.Decisions;
import org.jspecify.annotations.Nullable;

/// Takes a `tools/call` to the PDP, and enforces the verdict. Each round of a call is decided afresh.
final class Calling {
    private final Visit visit;
    private final Lane lane;
    private final Replies replies;
    private final Request.CallTool call;
    private final @Nullable Route route;
    private final Route.@Nullable HeldTool held;

    Calling(Visit visit, Lane lane, Request request, Request.CallTool call) {
        this.visit = visit;
        this.lane = lane;
        this.call = call;
        route = visit.route();
        held = route == null ? null : route.tools().get(call.name());
        replies = new Replies(
                request, visit.server(), held != null && held.served().wrapsOutput());
    }

    void run(RunningCalls.Address address) {
        visit.answering(replies.request().id(), call.name());
        if (held != null) {
            try {
                Profiles.checkParams(visit.post().headers(), replies.request(), call.arguments(), held.headerParams());
            } catch (BadRequestException e) {
                visit.reject(e);
                return;
            }
        }
        var scope = new Seals.Scope(
                address.owner(), call.name(), held == null ? "" : held.tool().getVersion(), call.arguments());
        Value state = held == null || call.requestState().isEmpty()
                ? Value.MISSING
                : lane.seals().open(scope, call.requestState());
        if (state == null) {
            visit.reject(
                    400,
                    BadRequestException.INVALID_PARAMS,
                    "The requestState has expired, or was not issued for this caller, tool and arguments");
            return;
        }
        var running = new RunningCall(address, call.name(), lane.loop());
        lane.running().add(running);
        visit.whenAnswered(() -> lane.running().remove(running));
        visit.awaitPdp(
                lane.decider()
                        .decide(question(scope.toolVersion()), address.owner().agent(), lane.loop()),
                decision -> enforce(decision, running, scope, state));
    }

    private DecideRequest question(String heldVersion) {
        return DecideRequest.newBuilder()
                .setToken(visit.token())
                .setServer(visit.server())
                .setTool(call.name())
                .setArgumentsJson(
                        UnsafeByteOperations.unsafeWrap(call.arguments().toBytes()))
                .setReferenceCode(visit.referenceCode())
                .setHeldVersion(heldVersion)
                .setSourceAddress(visit.sourceAddress())
                .setTraceparent(visit.observation().traceparent())
                .build();
    }

    private void enforce(DecideResponse decision, RunningCall running, Seals.Scope scope, Value state) {
        Decisions.describe(visit.observation().span(), decision.getVerdict());
        if (decision.hasRefusal()) {
            visit.send(decision.getRefusal());
        } else if (!Decisions.runs(decision.getVerdict())) {
            visit.refuse(Reason.REASON_PDP_UNAVAILABLE, "The PDP's answer has no verdict that this gateway knows");
        } else if (route == null || held == null) {
            visit.refuse(Reason.REASON_CONFIGURATION_CHANGED, "The PDP allowed a tool that the gateway does not hold");
        } else if (state.isPresent() && !route.target().version().isModern()) {
            visit.refuse(
                    Reason.REASON_CONFIGURATION_CHANGED, "The server no longer speaks a version with requestState");
        } else {
            var relaying = new Relaying(replies, call, route.target().version(), lane.seals(), scope);
            String traceparent = visit.observation().forwarding(decision.getTraceparent());
            new Forwarding(visit, lane, route, running, relaying)
                    .run(new ToolCall(call.name(), call.arguments(), held.headerParams(), traceparent, state));
        }
    }
}
