package dev.xokepoint.e2e.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/// One row of the benchmark.
///
/// @param request the method and parameters of one request, as JSON members
record Workload(
        String name, int connections, Function<Random, Request> request, Via via, Effect effect, Upstream upstream) {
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

    private static final int SMALL = 100;
    private static final int LARGE = 1 << 20;
    private static final int MAX_REQUESTS = 5000;
    private static final int MAX_BYTES = 32 << 20;

    static final Workload CALL = run("call", 64, "create_issue", Via.MCP_2025, Upstream.PLAIN);

    static final List<Workload> ALL = List.of(
            CALL,
            run("call-alone", 1, "create_issue", Via.MCP_2025, Upstream.PLAIN),
            run("large-json", 8, "read_json", Via.MCP_2025, Upstream.PLAIN),
            run("large-sse", 8, "read_sse", Via.MCP_2025, Upstream.PLAIN),
            run("call-2026", 64, "create_issue", Via.MCP_2026, Upstream.PLAIN),
            run("call-2026-large", 8, "read_json", Via.MCP_2026, Upstream.PLAIN),
            new Workload("large-arguments", 8, call("create_issue", LARGE), Via.MCP_2025, Effect.RUN, Upstream.PLAIN),
            denial("denial", 64, SMALL),
            denial("denial-large", 8, LARGE),
            list("list", 64, Upstream.PLAIN),
            outside("decide", 64, Via.DECIDE, SMALL),
            outside("decide-alone", 1, Via.DECIDE, SMALL),
            outside("decide-large", 8, Via.DECIDE, LARGE),
            outside("decide-batch", 4, Via.DECIDE_BATCH, SMALL),
            outside("decide-batch-large", 1, Via.DECIDE_BATCH, LARGE),
            outside("ext-authz", 64, Via.EXT_AUTHZ, SMALL),
            outside("ext-authz-large", 8, Via.EXT_AUTHZ, LARGE),
            outside("ext-mcp", 64, Via.EXT_MCP, SMALL),
            outside("ext-mcp-large", 8, Via.EXT_MCP, LARGE),
            outside("authzen", 64, Via.AUTHZEN, SMALL),
            outside("authzen-large", 8, Via.AUTHZEN, LARGE),
            run("call-jwt", 64, "create_issue", Via.MCP_2025, Upstream.GATEWAY_JWT),
            run("server-2026", 64, "create_issue", Via.MCP_2025, Upstream.MCP_2026),
            run("server-2026-large", 8, "read_json", Via.MCP_2025, Upstream.MCP_2026),
            run("both-2026", 64, "create_issue", Via.MCP_2026, Upstream.MCP_2026),
            run("server-sessions", 64, "create_issue", Via.MCP_2025, Upstream.SESSIONS),
            run("server-sessions-large", 8, "read_json", Via.MCP_2025, Upstream.SESSIONS),
            run("server-http-sse", 64, "create_issue", Via.MCP_2025, Upstream.HTTP_SSE),
            run("server-http-sse-large", 8, "read_json", Via.MCP_2025, Upstream.HTTP_SSE),
            list("list-large", 8, Upstream.THOUSAND_TOOLS));

    private static Workload run(String name, int connections, String tool, Via via, Upstream upstream) {
        return new Workload(name, connections, call(tool, SMALL), via, Effect.RUN, upstream);
    }

    private static Workload denial(String name, int connections, int titleLength) {
        Function<Random, Request> urgent =
                random -> new Request("tools/call", "create_issue", Scenario.arguments(random, titleLength, 9));
        return new Workload(name, connections, urgent, Via.MCP_2025, Effect.DENIAL, Upstream.PLAIN);
    }

    private static Workload list(String name, int connections, Upstream upstream) {
        return new Workload(
                name, connections, _ -> new Request("tools/list", "", ""), Via.MCP_2025, Effect.LIST, upstream);
    }

    private static Workload outside(String name, int connections, Via via, int titleLength) {
        return new Workload(
                name, connections, call("create_issue", titleLength), via, Effect.ALLOWANCE, Upstream.PLAIN);
    }

    private static Function<Random, Request> call(String tool, int titleLength) {
        return random -> new Request("tools/call", tool, Scenario.arguments(random, titleLength, random.nextInt(4)));
    }

    /// Envoy decides nothing by arguments, filters no list, signs and adapts nothing, and refuses a body above 8 KiB.
    boolean hasPeer() {
        return effect == Effect.RUN && upstream == Upstream.PLAIN && !name.equals("large-arguments");
    }

    int leastAnswerBytes() {
        return request.apply(new Random(0)).tool().startsWith("read_") ? LARGE : 0;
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
}
