package dev.xokepoint.pdp.adapters;

import com.google.protobuf.UnsafeByteOperations;
import dev.xokepoint.kit.telemetry.Traceparent;
import dev.xokepoint.mcp.inbound.Bearer;
import dev.xokepoint.mcp.inbound.Request;
import dev.xokepoint.mcp.wire.HeaderParam;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.pdp.admit.Fault;
import dev.xokepoint.pdp.admit.Message;
import dev.xokepoint.pdp.gateways.Asker;
import dev.xokepoint.proto.catalog.v1.Tool;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.ListToolsRequest;
import dev.xokepoint.proto.pdp.v1.ListToolsResponse;
import dev.xokepoint.proto.pdp.v1.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/// One agent's message to one server, as a gateway asks about it. Nothing in it is believed but a verified token.
public record Inquiry(Desk desk, Asker asker, Message message) {
    /// The definition by which a call's headers are written. If the call is judged by another, it is blocked.
    public record Held(String version, List<HeaderParam> headerParams) {}

    public Held held(String toolName) {
        Tool tool = desk.snapshot().tool(message.server(), toolName);
        return tool == null
                ? new Held("", List.of())
                : new Held(
                        tool.getVersion(),
                        Definition.of(tool.getDefinitionJson()).headerParams());
    }

    public CompletableFuture<DecideResponse> decide(Request.CallTool call, Held held) {
        var question = question(call.name(), call.arguments()).setHeldVersion(held.version());
        if (Traceparent.parse(call.traceparent()).isValid()) {
            question.setTraceparent(call.traceparent());
        }
        return desk.authorizer().decide(asker, question.build());
    }

    /// For a gateway that writes the call's headers itself.
    public CompletableFuture<DecideResponse> decide(Value arguments) {
        return desk.authorizer()
                .decide(asker, question(message.tool(), arguments).build());
    }

    private DecideRequest.Builder question(String tool, Value arguments) {
        return DecideRequest.newBuilder()
                .setToken(message.token())
                .setServer(message.server())
                .setTool(tool)
                .setArgumentsJson(UnsafeByteOperations.unsafeWrap(arguments.toBytes()))
                .setSourceAddress(message.sourceAddress())
                .setTraceparent(message.traceparent());
    }

    public CompletableFuture<ListToolsResponse> list() {
        return desk.authorizer()
                .list(
                        asker,
                        ListToolsRequest.newBuilder()
                                .setToken(message.token())
                                .setServer(message.server())
                                .setSourceAddress(message.sourceAddress())
                                .setTraceparent(message.traceparent())
                                .build());
    }

    public CompletableFuture<Optional<Refusal>> admit() {
        return desk.authorizer().admit(asker, message);
    }

    public CompletableFuture<Refusal> reject(Fault fault) {
        return desk.authorizer().refuse(asker, message, fault);
    }

    /// The `WWW-Authenticate` that goes with a 401.
    public String challenge() {
        return Bearer.challenge(
                desk.snapshot().installation().getPublicUrl(),
                message.server(),
                !message.token().isEmpty());
    }
}
