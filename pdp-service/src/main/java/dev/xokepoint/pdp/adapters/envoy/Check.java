package dev.xokepoint.pdp.adapters.envoy;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.xokepoint.mcp.inbound.Accepted;
import dev.xokepoint.mcp.inbound.BadRequestException;
import dev.xokepoint.mcp.inbound.Profiles;
import dev.xokepoint.mcp.inbound.Replies;
import dev.xokepoint.mcp.inbound.Request;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.pdp.adapters.Definition;
import dev.xokepoint.pdp.adapters.Desk;
import dev.xokepoint.pdp.adapters.Faults;
import dev.xokepoint.pdp.adapters.Inquiry;
import dev.xokepoint.pdp.adapters.Onward;
import dev.xokepoint.pdp.admit.Fault;
import dev.xokepoint.proto.envoy.CheckResponse;
import dev.xokepoint.proto.pdp.v1.Refusal;
import dev.xokepoint.records.Decisions;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/// One request through Envoy. The server gets an allowed call and what keeps its session, and nothing else.
final class Check {
    private static final String CONTENT_TYPE = "content-type";
    private static final String JSON = "application/json";
    private static final Set<String> FORWARDED_NOTIFICATIONS =
            Set.of("notifications/initialized", "notifications/cancelled");

    private final Desk desk;
    private final Arrival arrival;
    private final Inquiry inquiry;

    Check(Desk desk, Arrival arrival) {
        this.desk = desk;
        this.arrival = arrival;
        inquiry = desk.inquiry(arrival.server(), arrival.headers(), arrival.sourceAddress());
    }

    CompletableFuture<CheckResponse> run() {
        // A GET would open a stream of the server's own text, and a DELETE could end another caller's session.
        if (!arrival.method().equals("POST")) {
            return completedFuture(Orders.answer(405, Map.of("allow", "POST")));
        }
        Optional<Fault> fault = arrival.fault(desk.limits());
        if (fault.isPresent()) {
            return reject(Value.MISSING, fault.get(), new Splice());
        }
        try {
            return serve(desk.decoder()
                    .decodeUnaltered(arrival.headers(), arrival.body().toByteArray()));
        } catch (BadRequestException e) {
            return reject(e.id(), Faults.of(e), e.data());
        }
    }

    private CompletableFuture<CheckResponse> serve(Request request) {
        return switch (request.method()) {
            case Request.CallTool call -> call(request, call);
            case Request.ListTools _ -> list(request);
            case Request.Setup _, Request.Ping _ -> ifAdmitted(request, forward(Set.of("mcp-method")));
            case Request.Cancel _ -> ifAdmitted(request, forward(Set.of()));
            case Request.Notification notification ->
                ifAdmitted(
                        request,
                        FORWARDED_NOTIFICATIONS.contains(notification.name())
                                ? forward(Set.of())
                                : Orders.answer(202, Map.of()));
            // To a legacy client, a 404 means that its session is lost.
            case Request.Unknown unknown ->
                reject(
                        request.id(),
                        Faults.notServed(request.version().isModern() ? 404 : 200, unknown.name()),
                        new Splice());
        };
    }

    private CompletableFuture<CheckResponse> call(Request request, Request.CallTool call) {
        Inquiry.Held tool = inquiry.held(call.name());
        try {
            Profiles.checkParams(arrival.headers(), request, call.arguments(), tool.headerParams());
        } catch (BadRequestException e) {
            return reject(request.id(), Faults.of(e), e.data());
        }
        return inquiry.decide(call, tool)
                .thenApply(decision -> Decisions.runs(decision.getVerdict())
                        ? Orders.forward(Onward.ofCall(
                                arrival.headers(),
                                Set.of("mcp-method", "mcp-name"),
                                tool.headerParams(),
                                call.arguments(),
                                decision.getTraceparent()))
                        : refuse(request.id(), decision.getRefusal(), new Splice()));
    }

    private CompletableFuture<CheckResponse> list(Request request) {
        return inquiry.list().thenApply(listed -> {
            if (listed.hasRefusal()) {
                return refuse(request.id(), listed.getRefusal(), new Splice());
            }
            var tools = listed.getDefinitionsJsonList().stream()
                    .map(json -> Definition.of(json).served())
                    .toList();
            return answer(200, new Replies(request, arrival.server()).tools(tools));
        });
    }

    private CheckResponse forward(Set<String> checkedHeaders) {
        return Orders.forward(Onward.of(arrival.headers(), checkedHeaders));
    }

    private CompletableFuture<CheckResponse> ifAdmitted(Request request, CheckResponse order) {
        return inquiry.admit()
                .thenApply(refusal -> refusal.map(it -> refuse(request.id(), it, new Splice()))
                        .orElse(order));
    }

    private CompletableFuture<CheckResponse> reject(Value id, Fault fault, Splice data) {
        return inquiry.reject(fault)
                .thenApply(refusal -> refuse(id, refusal, refusal.getCode() == fault.code() ? data : new Splice()));
    }

    private CheckResponse refuse(Value id, Refusal refusal, Splice data) {
        Splice error = Replies.error(id, refusal.getCode(), refusal.getMessage(), refusal.getReferenceCode(), data);
        return refusal.getHttpStatus() == 401
                ? Orders.answer(
                        401, Map.of(CONTENT_TYPE, JSON, "www-authenticate", inquiry.challenge()), error.toBytes())
                : answer(refusal.getHttpStatus(), error);
    }

    private CheckResponse answer(int status, Splice message) {
        return status != 200 || Accepted.of(arrival.headers()).json()
                ? Orders.answer(status, Map.of(CONTENT_TYPE, JSON), message.toBytes())
                : Orders.answer(status, Map.of(CONTENT_TYPE, "text/event-stream"), message.toEvent());
    }
}
