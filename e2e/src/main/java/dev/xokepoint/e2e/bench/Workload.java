package dev.xokepoint.e2e.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;

/// One row of the benchmark.
///
/// @param request the method and parameters of one request, as JSON members
record Workload(String name, int connections, Function<Random, Request> request, Via via, Effect effect) {
    enum Via {
        MCP_2025,
        MCP_2026,
        DECIDE,
        DECIDE_BATCH,
        EXT_AUTHZ,
        EXT_MCP,
        AUTHZEN
    }

    /// What each request must come to.
    enum Effect {
        RUN("\"content\""),
        /// For an outside gateway, which would then run the tool.
        ALLOWANCE("\"decision\":true"),
        DENIAL("-31403"),
        LIST("\"tools\"");

        final String answerHolds;

        Effect(String answerHolds) {
            this.answerHolds = answerHolds;
        }
    }

    record Request(String method, String tool, String arguments) {}

    static final List<Workload> ALL = List.of(
            new Workload("call", 64, call("create_issue", 100), Via.MCP_2025, Effect.RUN),
            new Workload("call-alone", 1, call("create_issue", 100), Via.MCP_2025, Effect.RUN),
            new Workload("call-2026", 64, call("create_issue", 100), Via.MCP_2026, Effect.RUN),
            new Workload("large-arguments", 8, call("create_issue", 1 << 20), Via.MCP_2025, Effect.RUN),
            new Workload("large-json", 8, call("read_json", 100), Via.MCP_2025, Effect.RUN),
            new Workload("large-sse", 8, call("read_sse", 100), Via.MCP_2025, Effect.RUN),
            new Workload(
                    "denial",
                    64,
                    random -> new Request("tools/call", "create_issue", Scenario.arguments(random, 100, 9)),
                    Via.MCP_2025,
                    Effect.DENIAL),
            new Workload("list", 64, _ -> new Request("tools/list", "", ""), Via.MCP_2025, Effect.LIST),
            new Workload("call-jwt", 64, call("create_issue", 100), Via.MCP_2025, Effect.RUN),
            outside("decide", 64, Via.DECIDE),
            outside("decide-alone", 1, Via.DECIDE),
            outside("decide-batch", 4, Via.DECIDE_BATCH),
            new Workload("decide-large", 8, call("create_issue", 1 << 20), Via.DECIDE, Effect.ALLOWANCE),
            outside("ext-authz", 64, Via.EXT_AUTHZ),
            outside("ext-mcp", 64, Via.EXT_MCP),
            outside("authzen", 64, Via.AUTHZEN));

    private static final int MAX_REQUESTS = 5000;
    private static final int MAX_BYTES = 32 << 20;

    private static Workload outside(String name, int connections, Via via) {
        return new Workload(name, connections, call("create_issue", 100), via, Effect.ALLOWANCE);
    }

    private static Function<Random, Request> call(String tool, int titleLength) {
        return random -> new Request("tools/call", tool, Scenario.arguments(random, titleLength, random.nextInt(4)));
    }

    /// Envoy decides nothing by arguments, filters no list, signs nothing, and refuses a body above 8 KiB.
    boolean hasPeer() {
        return effect == Effect.RUN && !name.equals("large-arguments") && !sendsGatewayJwt();
    }

    boolean sendsGatewayJwt() {
        return name.equals("call-jwt");
    }

    /// Seeded, and cycling through the tokens.
    List<Sent> calls(List<String> tokens) {
        var random = new Random(name.hashCode());
        List<Sent> calls = new ArrayList<>();
        for (long bytes = 0; calls.size() < MAX_REQUESTS && bytes < MAX_BYTES; ) {
            calls.add(new Sent(request.apply(random), calls.size(), tokens.get(calls.size() % tokens.size())));
            bytes += calls.getLast().request().arguments().length();
        }
        return calls;
    }

    /// `modern` is 2026-07-28 rather than 2025-11-25.
    record Sent(Request request, int id, String token) {
        Map<String, String> headers(boolean modern) {
            var headers = new TreeMap<>(Map.of(
                    "authorization",
                    "Bearer " + token,
                    "content-type",
                    "application/json",
                    "accept",
                    "application/json, text/event-stream",
                    "mcp-protocol-version",
                    modern ? "2026-07-28" : "2025-11-25"));
            if (modern) {
                headers.putAll(Map.of("mcp-method", request.method(), "mcp-name", request.tool()));
            }
            return headers;
        }

        String params(boolean modern) {
            List<String> params = new ArrayList<>();
            if (!request.tool().isEmpty()) {
                params.add("\"name\":\"" + request.tool() + "\",\"arguments\":" + request.arguments());
            }
            if (modern) {
                params.add("\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"2026-07-28\","
                        + "\"io.modelcontextprotocol/clientCapabilities\":{}}");
            }
            return "{" + String.join(",", params) + "}";
        }

        String body(boolean modern) {
            return "{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"%s\",\"params\":%s}"
                    .formatted(id, request.method(), params(modern));
        }
    }
}
