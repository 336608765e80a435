package dev.xokepoint.pep.gateway;

import com.google.protobuf.UnsafeByteOperations;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.inbound.BadRequestException;
import dev.xokepoint.mcp.inbound.Profiles;
import dev.xokepoint.mcp.inbound.Replies;
import dev.xokepoint.mcp.inbound.Request;
import dev.xokepoint.mcp.upstream.ToolCall;
import dev.xokepoint.pep.routing.Route;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import dev.xokepoint.records.Decisions;
import io.grpc.Status;
import org.jspecify.annotations.Nullable;

/// Serves one decoded message. For a call and the list, the PDP judges agent, server and tool, since
/// the snapshot here may be stale.
record Methods(Visit visit, Request request, Lane lane) {
    private static final int METHOD_NOT_FOUND = -32601;

    void serve() {
        visit.answering(request.id(), "", "");
        switch (request.method()) {
            case Request.CallTool call -> call(call);
            case Request.ListTools _ -> list();
            case Request.Setup _ -> visit.ifAdmitted(this::setUp);
            case Request.Ping _ -> visit.ifAdmitted(() -> visit.reply(replies().pong()));
            case Request.Notification _ -> visit.ifAdmitted(() -> visit.post().respond(Response.ACCEPTED));
            // To a legacy client, a 404 means that its session is lost.
            case Request.Unknown unknown ->
                visit.reject(
                        request.version().isModern() ? 404 : 200,
                        METHOD_NOT_FOUND,
                        "Method not found: " + Words.clip(unknown.name(), 64));
        }
    }

    private Replies replies() {
        return new Replies(request, visit.server());
    }

    private void setUp() {
        Route route = visit.route();
        if (route == null) {
            visit.refuse(Reason.REASON_SERVER_UNAVAILABLE, "The server has not been discovered yet");
            return;
        }
        visit.await(
                lane.sessions().setUp(lane.client(), visit.sessionKey(route)).thenApply(_ -> replies()),
                replies -> visit.reply(replies.setup()),
                failure -> visit.refuse(Reason.REASON_SERVER_UNAVAILABLE, Words.of(failure)));
    }

    private void list() {
        var question = ListToolsRequest.newBuilder()
                .setToken(visit.token())
                .setServer(visit.server())
                .setReferenceCode(visit.referenceCode())
                .setSourceAddress(visit.sourceAddress());
        visit.await(
                lane.decider().list(question.build(), lane.loop()),
                listed -> {
                    if (listed.hasRefusal()) {
                        visit.send(listed.getRefusal());
                    } else {
                        visit.reply(replies()
                                .tools(listed.getDefinitionsJsonList().stream()
                                        .map(visit.routes()::served)
                                        .toList()));
                    }
                },
                this::block);
    }

    private void call(Request.CallTool call) {
        visit.answering(request.id(), call.name(), call.traceparent());
        Route route = visit.route();
        Route.HeldTool held = route == null ? null : route.tools().get(call.name());
        if (held != null) {
            try {
                Profiles.checkParams(visit.post().headers(), request, call.arguments(), held.headerParams());
            } catch (BadRequestException e) {
                visit.reject(e);
                return;
            }
        }
        var question = DecideRequest.newBuilder()
                .setToken(visit.token())
                .setServer(visit.server())
                .setTool(call.name())
                .setArgumentsJson(
                        UnsafeByteOperations.unsafeWrap(call.arguments().toBytes()))
                .setReferenceCode(visit.referenceCode())
                .setHeldVersion(held == null ? "" : held.tool().getVersion())
                .setSourceAddress(visit.sourceAddress())
                .setTraceparent(visit.traceparent());
        visit.await(
                lane.decider().decide(question.build(), lane.loop()),
                decision -> enforce(decision, call, route, held),
                this::block);
    }

    private void enforce(
            DecideResponse decision, Request.CallTool call, @Nullable Route route, Route.@Nullable HeldTool held) {
        if (decision.hasRefusal()) {
            visit.send(decision.getRefusal());
        } else if (!Decisions.runs(decision.getVerdict())) {
            visit.refuse(Reason.REASON_PDP_UNAVAILABLE, "The PDP's answer has no verdict that this gateway knows");
        } else if (route == null || held == null) {
            visit.refuse(Reason.REASON_CONFIGURATION_CHANGED, "The PDP allowed a tool that the gateway does not hold");
        } else {
            var authorized =
                    new ToolCall(call.name(), call.arguments(), held.headerParams(), decision.getTraceparent());
            new Forwarding(
                            visit,
                            lane,
                            new Replies(request, visit.server(), held.served().wrapsOutput()),
                            call.progressToken())
                    .run(route, authorized);
        }
    }

    private void block(Throwable failure) {
        boolean late = Status.fromThrowable(failure).getCode() == Status.Code.DEADLINE_EXCEEDED;
        visit.refuse(
                late ? Reason.REASON_DEADLINE_EXCEEDED : Reason.REASON_PDP_UNAVAILABLE,
                late ? "The PDP did not answer in time" : "The PDP did not answer: " + Words.of(failure));
    }
}
