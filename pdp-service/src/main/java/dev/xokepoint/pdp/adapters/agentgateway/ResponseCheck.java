package dev.xokepoint.pdp.adapters.agentgateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.wire.Edit;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.pdp.adapters.Desk;
import dev.xokepoint.pdp.gateways.Asker;
import dev.xokepoint.proto.agentgateway.McpError;
import dev.xokepoint.proto.agentgateway.McpResponse;
import dev.xokepoint.proto.agentgateway.McpResponseResult;
import dev.xokepoint.proto.agentgateway.Pass;
import dev.xokepoint.proto.pdp.v1.CallOutcome;
import dev.xokepoint.records.Micros;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Keeps a server's unreviewed text from the agent, and reports how a call ended.
record ResponseCheck(Desk desk, McpResponse response) {
    private static final McpResponseResult PASS =
            McpResponseResult.newBuilder().setPass(Pass.getDefaultInstance()).build();

    /// What a result says of itself, as against the server's words.
    private static final Set<String> PLAIN_FIELDS = Set.of("protocolVersion", "supportedVersions", "resultType");

    /// A note holds definitions within three levels of its own.
    private static final int NOTE_LEVELS = 3;

    McpResponseResult run() {
        try {
            return switch (response.getMethod()) {
                case "tools/call" -> called();
                case "tools/list" -> list();
                case "initialize", "server/discover" -> setUp();
                case "ping" -> PASS;
                // agentgateway forwards some methods without asking first.
                default -> error(McpError.Code.INVALID, "Method not found: " + Words.clip(response.getMethod(), 64));
            };
        } catch (MalformedJsonException e) {
            return error(McpError.Code.UNKNOWN, "The server's answer cannot be read: " + e.getMessage());
        }
    }

    /// The tool has run, so its result is passed even if no outcome can be told from it.
    private McpResponseResult called() {
        try {
            Value note = note();
            Value result = result();
            Long decided = Longs.tryParse(note.get("decided").text());
            String type = result.get("resultType").text();
            if (decided != null && (type.isEmpty() || type.equals("complete"))) {
                var _ = desk.authorizer()
                        .report(
                                Asker.calling(),
                                CallOutcome.newBuilder()
                                        .setReceipt(note.get("receipt").text())
                                        .setKind(
                                                result.get("isError").isTrue()
                                                        ? CallOutcome.Kind.KIND_TOOL_ERROR
                                                        : CallOutcome.Kind.KIND_SUCCEEDED)
                                        .setMicros(Math.max(
                                                0, Micros.of(desk.clock().instant()) - decided))
                                        .build());
            }
            return PASS;
        } catch (MalformedJsonException _) {
            return PASS;
        }
    }

    /// Of agentgateway's list only the names are read, so that what its own rules hide stays hidden.
    private McpResponseResult list() throws MalformedJsonException {
        List<Value> permitted = note().get("tools").elements();
        int targets = response.getServiceNamesCount();
        if (permitted.isEmpty() || permitted.size() != targets) {
            return error(
                    McpError.Code.UNKNOWN,
                    "agentgateway must check tools/list in the phase 'full', and pass on mcpGuardrails.xokepoint");
        }
        Value result = result();
        Set<String> offered = result.get("tools").elements().stream()
                .map(tool -> tool.get("name").text())
                .collect(toCollection(HashSet::new));
        boolean prefixes = new Metadata(response.getMetadataContext()).prefixes(targets);
        List<Splice> tools = new ArrayList<>();
        for (int i = 0; i < targets; i++) {
            String prefix = prefixes ? response.getServiceNames(i) + "_" : "";
            for (Value tool : permitted.get(i).elements()) {
                String name = prefix + tool.get("name").text();
                if (offered.remove(name)) {
                    tools.add(
                            new Edit(tool).set("name", new Splice().text(name)).toSplice());
                }
            }
        }
        return replace(plain(result).set("tools", Splice.array(tools)));
    }

    private McpResponseResult setUp() throws MalformedJsonException {
        var identity = new Splice()
                .raw("{\"name\":")
                .text(String.join("+", response.getServiceNamesList()))
                .raw(",\"version\":\"1\"}");
        return replace(plain(result())
                .set("capabilities", new Splice().raw("{\"tools\":{}}"))
                .set("serverInfo", identity));
    }

    private static Edit plain(Value result) {
        var kept = new Edit(Value.of("{}"));
        result.members().forEach((key, value) -> {
            if (PLAIN_FIELDS.contains(key)) {
                kept.set(key, new Splice().add(value));
            }
        });
        // The server's list may be fit for any cache, but ours is for one token and one moment.
        if (result.get("ttlMs").isPresent() || result.get("cacheScope").isPresent()) {
            kept.set("ttlMs", new Splice().raw("0")).set("cacheScope", new Splice().text("private"));
        }
        return kept;
    }

    private Value note() throws MalformedJsonException {
        String note = new Metadata(response.getMetadataContext()).note();
        return note.isEmpty() ? Value.MISSING : scan(note.getBytes(UTF_8), NOTE_LEVELS);
    }

    /// The limits are those on a whole message, which leave a tool's own data uncounted.
    private Value result() throws MalformedJsonException {
        var message = ByteString.copyFromUtf8("{\"result\":")
                .concat(response.getMcpResponse())
                .concat(ByteString.copyFromUtf8("}"));
        return scan(message.toByteArray(), 0).get("result");
    }

    private Value scan(byte[] json, int moreLevels) throws MalformedJsonException {
        return Value.scan(json, json.length, desk.limits().maxJsonDepth() + moreLevels);
    }

    private static McpResponseResult replace(Edit result) {
        return McpResponseResult.newBuilder()
                .setMutated(UnsafeByteOperations.unsafeWrap(result.toSplice().toBytes()))
                .build();
    }

    private static McpResponseResult error(McpError.Code code, String text) {
        return McpResponseResult.newBuilder()
                .setError(McpError.newBuilder().setCode(code).setReason(text))
                .build();
    }
}
