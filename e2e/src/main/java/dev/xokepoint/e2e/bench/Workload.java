package dev.xokepoint.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/// One row of the benchmark.
///
/// @param request the method and parameters of one request, as JSON members
/// @param modern whether it is sent as 2026-07-28 rather than 2025-11-25
record Workload(String name, int connections, Function<Random, Request> request, boolean modern, Effect effect) {
    /// What each request must come to.
    enum Effect {
        RUN("\"content\""),
        DENIAL("-31403"),
        LIST("\"tools\"");

        final String answerHolds;

        Effect(String answerHolds) {
            this.answerHolds = answerHolds;
        }
    }

    record Request(String method, String tool, String arguments) {}

    static final List<Workload> ALL = List.of(
            new Workload("call", 64, call("create_issue", 100), false, Effect.RUN),
            new Workload("call-alone", 1, call("create_issue", 100), false, Effect.RUN),
            new Workload("call-2026", 64, call("create_issue", 100), true, Effect.RUN),
            new Workload("large-arguments", 8, call("create_issue", 1 << 20), false, Effect.RUN),
            new Workload("large-json", 8, call("read_json", 100), false, Effect.RUN),
            new Workload("large-sse", 8, call("read_sse", 100), false, Effect.RUN),
            new Workload(
                    "denial",
                    64,
                    random -> new Request("tools/call", "create_issue", Scenario.arguments(random, 100, 9)),
                    false,
                    Effect.DENIAL),
            new Workload("list", 64, _ -> new Request("tools/list", "", ""), false, Effect.LIST),
            new Workload("call-jwt", 64, call("create_issue", 100), false, Effect.RUN));

    private static final int MAX_REQUESTS = 5000;
    private static final int MAX_BYTES = 32 << 20;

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

    /// Seeded HTTP requests that cycle through the tokens.
    List<ByteBuf> requests(List<String> tokens) {
        var random = new Random(name.hashCode());
        List<ByteBuf> requests = new ArrayList<>();
        for (long bytes = 0; requests.size() < MAX_REQUESTS && bytes < MAX_BYTES; ) {
            byte[] http = http(request.apply(random), requests.size(), tokens.get(requests.size() % tokens.size()));
            requests.add(Unpooled.directBuffer(http.length).writeBytes(http));
            bytes += http.length;
        }
        return requests;
    }

    private byte[] http(Request call, int id, String token) {
        List<String> params = new ArrayList<>();
        String headers = "MCP-Protocol-Version: " + (modern ? "2026-07-28" : "2025-11-25") + "\r\n";
        if (!call.tool().isEmpty()) {
            params.add("\"name\":\"" + call.tool() + "\",\"arguments\":" + call.arguments());
        }
        if (modern) {
            headers += "Mcp-Method: " + call.method() + "\r\nMcp-Name: " + call.tool() + "\r\n";
            params.add("\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"2026-07-28\","
                    + "\"io.modelcontextprotocol/clientCapabilities\":{}}");
        }
        String body = "{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"%s\",\"params\":{%s}}"
                .formatted(id, call.method(), String.join(",", params));
        return ("POST /mcp/" + Scenario.SERVER + " HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer " + token
                        + "\r\nContent-Type: application/json\r\nAccept: application/json, text/event-stream\r\n"
                        + headers
                        + "Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body)
                .getBytes(UTF_8);
    }
}
