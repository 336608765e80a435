package dev.xokepoint.pep.gateway;

import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.inbound.Replies;
import dev.xokepoint.mcp.inbound.Request;
import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.pep.calls.RunningCalls;
import dev.xokepoint.pep.routing.Route;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import java.util.UUID;

/// Serves one decoded message. For a call and the list, the PDP judges agent, server and tool, since
/// the snapshot here may be stale.
record Methods(Visit visit, Request request, Lane lane) {
    private static final int METHOD_NOT_FOUND = -32601;

    void serve() {
        visit.answering(request.id(), "");
        visit.observation().decoded(request);
        switch (request.method()) {
            case Request.CallTool call -> new Calling(visit, lane, request, call).run(address(request.id()));
            case Request.ListTools _ -> list();
            case Request.Setup _ -> visit.ifAdmitted(this::setUp);
            case Request.Ping _ -> visit.ifAdmitted(() -> visit.reply(replies().pong()));
            case Request.Notification _ -> visit.ifAdmitted(visit::accept);
            case Request.Cancel cancel ->
                visit.ifAdmitted(() -> {
                    lane.running().cancel(address(cancel.requestId()));
                    visit.accept();
                });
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

    private RunningCalls.Address address(Value id) {
        return request.version().isModern()
                ? RunningCalls.Address.unnamed(visit.owner())
                : RunningCalls.Address.of(visit.owner(), visit.post().headers().get(Names.SESSION_HEADER, ""), id);
    }

    /// The session id only tells apart the request ids of one caller's clients. It is kept nowhere and
    /// grants nothing, so any instance takes it, and it never expires.
    private void welcome(Replies replies) {
        if (!request.version().isModern()) {
            visit.post()
                    .addHeader(
                            Names.SESSION_HEADER.toString(), UUID.randomUUID().toString());
        }
        visit.reply(replies.setup());
    }

    private void setUp() {
        Route route = visit.route();
        if (route == null) {
            visit.refuse(Reason.REASON_SERVER_UNAVAILABLE, "The server has not been discovered yet");
            return;
        }
        visit.await(
                lane.sessions()
                        .setUp(lane.client(), visit.sessionKey(route), visit.credential(route, lane.credentials()))
                        .thenApply(_ -> replies()),
                this::welcome,
                failure -> visit.refuse(Reason.REASON_SERVER_UNAVAILABLE, Words.of(failure)));
    }

    private void list() {
        var question = ListToolsRequest.newBuilder()
                .setToken(visit.token())
                .setServer(visit.server())
                .setReferenceCode(visit.referenceCode())
                .setSourceAddress(visit.sourceAddress());
        visit.awaitPdp(lane.decider().list(question.build(), visit.observation().span(), lane.loop()), listed -> {
            if (listed.hasRefusal()) {
                visit.send(listed.getRefusal());
            } else {
                visit.reply(replies()
                        .tools(listed.getDefinitionsJsonList().stream()
                                .map(visit.routes()::served)
                                .toList()));
            }
        });
    }
}
