package dev.xokepoint.pdp.adapters.agentgateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import dev.xokepoint.mcp.inbound.BadRequestException;
import dev.xokepoint.mcp.inbound.Profiles;
import dev.xokepoint.mcp.inbound.Request;
import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import dev.xokepoint.pdp.adapters.Definition;
import dev.xokepoint.pdp.adapters.Desk;
import dev.xokepoint.pdp.adapters.Faults;
import dev.xokepoint.pdp.adapters.Inquiry;
import dev.xokepoint.pdp.adapters.Onward;
import dev.xokepoint.pdp.adapters.Shown;
import dev.xokepoint.pdp.adapters.Together;
import dev.xokepoint.pdp.admit.Fault;
import dev.xokepoint.proto.agentgateway.McpError;
import dev.xokepoint.proto.agentgateway.McpHeader;
import dev.xokepoint.proto.agentgateway.McpRequest;
import dev.xokepoint.proto.agentgateway.McpRequestResult;
import dev.xokepoint.proto.agentgateway.Pass;
import dev.xokepoint.proto.pdp.v1.ListToolsResponse;
import dev.xokepoint.proto.pdp.v1.Refusal;
import dev.xokepoint.records.Decisions;
import dev.xokepoint.records.Micros;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/// Judges a request before agentgateway forwards it.
final class RequestCheck {
    /// agentgateway compares them with the body.
    private static final Set<String> CHECKED_HEADERS = Set.of("mcp-method", "mcp-name");

    private final Desk desk;
    private final McpRequest request;
    private final HttpHeaders headers = Shown.headers();
    private final List<Inquiry> targets;

    RequestCheck(Desk desk, McpRequest request) {
        this.desk = desk;
        this.request = request;
        request.getHeadersList()
                .forEach(
                        header -> headers.add(header.getKey(), header.getValue().toString(ISO_8859_1)));
        String source = new Metadata(request.getMetadataContext()).sourceAddress();
        List<String> servers = request.getServiceNamesCount() == 0 ? List.of("") : request.getServiceNamesList();
        targets = servers.stream()
                .map(server -> desk.inquiry(server, headers, source))
                .toList();
    }

    CompletableFuture<McpRequestResult> run() {
        return switch (request.getMethod()) {
            case "tools/call" -> call();
            case "tools/list" -> Together.ask(targets, Inquiry::list).thenApply(this::listed);
            case "initialize", "server/discover", "ping" ->
                Together.ask(targets, Inquiry::admit)
                        .thenApply(refusals -> refusalOfAll(refusals, Function.identity())
                                .map(RequestCheck::refuse)
                                .orElseGet(() -> pass(Onward.of(headers, CHECKED_HEADERS))
                                        .build()));
            default -> reject(Faults.notServed(400, request.getMethod()));
        };
    }

    private CompletableFuture<McpRequestResult> call() {
        if (targets.size() > 1) {
            return reject(Faults.invalid(400, "A call must have one target"));
        }
        if (request.getMcpRequest().size() > desk.limits().maxRequestBytes()) {
            return reject(Faults.tooLarge(desk.limits()));
        }
        try {
            return decide(desk.decoder().decodeCall(request.getMcpRequest().toByteArray()));
        } catch (BadRequestException e) {
            return reject(Faults.of(e));
        }
    }

    private CompletableFuture<McpRequestResult> decide(Request.CallTool call) throws BadRequestException {
        Inquiry.Held tool = targets.getFirst().held(call.name());
        Profiles.checkParams(
                headers, new Request(version(), Value.MISSING, call), call.arguments(), tool.headerParams());
        return targets.getFirst().decide(call, tool).thenApply(decision -> {
            if (!Decisions.runs(decision.getVerdict())) {
                return refuse(decision.getRefusal());
            }
            var note = new Splice()
                    .raw("{\"receipt\":")
                    .text(decision.getReceipt())
                    .raw(",\"decided\":\"" + Micros.of(desk.clock().instant()) + "\"}");
            return pass(Onward.ofCall(
                            headers, CHECKED_HEADERS, tool.headerParams(), call.arguments(), decision.getTraceparent()))
                    .setMetadata(Metadata.leaving(note))
                    .build();
        });
    }

    /// The note holds each target's permitted definitions, in the order of the targets.
    private McpRequestResult listed(List<ListToolsResponse> lists) {
        Optional<Refusal> refusal =
                refusalOfAll(lists, list -> list.hasRefusal() ? Optional.of(list.getRefusal()) : Optional.empty());
        if (refusal.isPresent()) {
            return refuse(refusal.get());
        }
        Version version = version();
        List<Splice> note = new ArrayList<>();
        for (ListToolsResponse list : lists) {
            note.add(Splice.array(list.getDefinitionsJsonList().stream()
                    .map(json -> new Splice().add(Definition.of(json).served().definitionFor(version)))
                    .toList()));
        }
        return pass(Onward.of(headers, CHECKED_HEADERS))
                .setMetadata(Metadata.leaving(
                        new Splice().raw("{\"tools\":").add(Splice.array(note)).raw("}")))
                .build();
    }

    /// One closed target must not shut a merged route, but an outage must not look like a shorter list.
    private static <T> Optional<Refusal> refusalOfAll(List<T> answers, Function<T, Optional<Refusal>> refusalOf) {
        List<Refusal> refusals =
                answers.stream().map(refusalOf).flatMap(Optional::stream).toList();
        return refusals.stream()
                .filter(refusal -> refusal.getHttpStatus() >= 500)
                .findFirst()
                .or(() -> refusals.size() == answers.size() ? Optional.of(refusals.getFirst()) : Optional.empty());
    }

    private Version version() {
        return Objects.requireNonNullElse(Version.of(headers.get(Names.VERSION_HEADER, "")), Version.V2025_03_26);
    }

    private CompletableFuture<McpRequestResult> reject(Fault fault) {
        return targets.getFirst().reject(fault).thenApply(RequestCheck::refuse);
    }

    private static McpRequestResult.Builder pass(Onward onward) {
        var mutation = McpRequestResult.Headers.newBuilder().addAllRemove(onward.remove());
        onward.set()
                .forEach((name, value) ->
                        mutation.addSet(McpHeader.newBuilder().setKey(name).setValue(ByteString.copyFromUtf8(value))));
        return McpRequestResult.newBuilder().setPass(Pass.getDefaultInstance()).setHeaderMutation(mutation);
    }

    private static McpRequestResult refuse(Refusal refusal) {
        var data = new Splice()
                .raw("{\"referenceCode\":")
                .text(refusal.getReferenceCode())
                .raw("}");
        return McpRequestResult.newBuilder()
                .setError(McpError.newBuilder()
                        .setCode(
                                switch (refusal.getHttpStatus()) {
                                    case 200, 401, 403 -> McpError.Code.PERMISSION_DENIED;
                                    case 400, 413 -> McpError.Code.INVALID;
                                    default -> McpError.Code.UNKNOWN;
                                })
                        .setReason(refusal.getMessage())
                        .setMcpError(ByteString.copyFrom(data.toBytes())))
                .build();
    }
}
