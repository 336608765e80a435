package dev.xokepoint.e2e.bench;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.CountingServer.Run;
import dev.xokepoint.e2e.harness.CountingServer.Tool;
import dev.xokepoint.e2e.harness.Dialects;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/// The kinds of server behind the gateway.
enum Upstream {
    /// 2025-11-25 over Streamable HTTP, with no session ids.
    PLAIN,
    /// The same, registered with `gatewayJwt`.
    GATEWAY_JWT,
    MCP_2026,
    SESSIONS,
    HTTP_SSE,
    THOUSAND_TOOLS,
    /// It answers after a second.
    SLOW,
    /// It sends a progress event, and answers when it is told to.
    HOLDING;

    private static final ByteBuf LARGE =
            Unpooled.directBuffer().writeBytes(CountingServer.textResult(Scenario.text(new Random(1), 1 << 20)));

    private static final Queue<Run> HELD = new ConcurrentLinkedQueue<>();

    /// Answers the calls that [#HOLDING] has.
    static void letGo() {
        for (Run run = HELD.poll(); run != null; run = HELD.poll()) {
            run.textAsLastEvent("Created");
        }
    }

    List<String> toolNames() {
        return this == THOUSAND_TOOLS
                ? IntStream.range(0, 1000).mapToObj("tool%d"::formatted).toList()
                : List.of("create_issue", "read_json", "read_sse");
    }

    CountingServer start() {
        Tool[] tools = toolNames().stream()
                .map(name -> new Tool(name, Scenario.SCHEMA, answer(name)))
                .toArray(Tool[]::new);
        return switch (this) {
            case PLAIN, GATEWAY_JWT, THOUSAND_TOOLS, SLOW, HOLDING -> new CountingServer(tools);
            case MCP_2026 -> new CountingServer(Dialects.modern(), tools);
            case SESSIONS -> new CountingServer(Dialects.sessions(), tools);
            case HTTP_SSE -> new CountingServer(Dialects.httpSse(), tools);
        };
    }

    private Consumer<Run> answer(String tool) {
        if (this == HOLDING) {
            return run -> {
                run.progress();
                HELD.add(run);
            };
        }
        if (this == SLOW) {
            return run -> {
                var _ = run.connection().executor().schedule(() -> run.text("Created"), 1, SECONDS);
            };
        }
        return switch (tool) {
            case "read_json" -> run -> run.result(LARGE.retainedDuplicate());
            case "read_sse" -> run -> run.resultAsEvent(LARGE.retainedDuplicate());
            default -> run -> run.text("Created");
        };
    }
}
