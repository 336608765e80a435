package dev.xokepoint.e2e.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.Effort;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.CountingServer.Run;
import dev.xokepoint.e2e.harness.CountingServer.Tool;
import dev.xokepoint.e2e.harness.Footprint;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.mcp.wire.Names;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// All four services in one heap of 256 MB, with the default limits. Running out of memory ends the JVM.
class LimitsIT {
    private static final String ANY = "{\"type\":\"object\"}";
    private static final int AGENTS = 100;

    @AutoClose
    private static CountingServer server;

    @AutoClose
    private static EndlessServer endless;

    @AutoClose
    private static Instance instance;

    private static Admin admin;
    private static Caller ann;

    @BeforeAll
    static void start() throws Exception {
        server = new CountingServer(
                new Tool("json", ANY, run -> run.result(resultFor(run))),
                new Tool("sse", ANY, LimitsIT::stream),
                new Tool("deep", ANY, run -> run.result(bytes("{\"a\":" + nested(100_000) + "}"))),
                new Tool(
                        "many",
                        "{\"type\":\"object\",\"properties\":{\"ids\":{\"type\":\"array\",\"items\":{\"type\":\"string\"}}},\"required\":[\"ids\"]}",
                        run -> run.text("ran")));
        endless = new EndlessServer();
        instance = Instance.builder()
                .jvmOptions("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:NativeMemoryTracking=summary")
                .start();
        admin = new Admin(instance);
        admin.apply("""
                apiVersion: xokepoint/v1
                servers:
                  - {name: files, url: "%1$s", tools: {many: {resources: [{type: file, id: args.ids}]}}}
                  - {name: modern, url: "%2$s/modern", limits: {idle: 2s}}
                  - {name: legacy, url: "%2$s/legacy", limits: {idle: 2s}}
                agents:
                  - name: bot
                    delegations: [{subject: local/ann}]
                    grants:
                      - {server: files, tools: [json, sse, deep]}
                      - {server: files, tools: [many], resources: {file: any}}
                      - {server: modern, tools: [wait]}
                      - {server: legacy, tools: [wait]}
                """.formatted(server.url(), endless.url()));
        List.of("files", "modern", "legacy").forEach(name -> admin.run("review", name, "--approve-all"));
        ann = admin.caller("ann", "bot", "files");
    }

    private static ByteBuf bytes(String text) {
        return Unpooled.wrappedBuffer(text.getBytes(UTF_8));
    }

    private static String nested(int depth) {
        return "[".repeat(depth) + "]".repeat(depth);
    }

    private static String text(int mebibytes) {
        return "0123456789abcdé".repeat(mebibytes << 16);
    }

    private static ByteBuf resultFor(Run run) {
        return CountingServer.textResult(
                text(run.message().at("/params/arguments/mebibytes").asInt()));
    }

    /// Progress and then the result, with no length given beforehand.
    private static void stream(Run run) {
        var head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
        head.headers().set("Content-Type", "text/event-stream").set("Transfer-Encoding", "chunked");
        var _ = run.connection().write(head);
        var _ = run.connection()
                .writeAndFlush(new DefaultLastHttpContent(Unpooled.wrappedBuffer(
                        bytes(EndlessServer.progress(run.message(), "soon")),
                        bytes("data: {\"jsonrpc\":\"2.0\",\"id\":"
                                + run.message().get("id") + ",\"result\":"),
                        resultFor(run),
                        bytes("}\n\n"))));
    }

    private static String call(String tool, String arguments, String moreMeta) {
        return "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"%s\",\"arguments\":%s,\"_meta\":{\"progressToken\":1%s}}}"
                .formatted(tool, arguments, moreMeta);
    }

    @ParameterizedTest
    @CsvSource({"json, application/json", "sse, text/event-stream"})
    void twentyMebibytesPass(String tool, String type) {
        for (int i = 0; i < 3; i++) {
            var reply = ann.post(call(tool, "{\"mebibytes\":20}", ""), "MCP-Protocol-Version", "2025-11-25")
                    .join();

            assertThat(reply.headers().firstValue("Content-Type")).contains(type);
            assertThat(reply.json().at("/result/content/0/text").asString().equals(text(20)))
                    .isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        request        | 413 | 0 | XOKEPOINT_MAX_REQUEST_BYTES
        request depth  | 400 | 0 | deeper than the limit of 64
        resources      | 400 | 0 | limit of 1000 resources
        json           | 502 | 1 | XOKEPOINT_MAX_MESSAGE_BYTES
        sse            | 502 | 1 | XOKEPOINT_MAX_MESSAGE_BYTES
        deep           | 502 | 1 | deeper than the limit of 64
        """)
    void aCallPastALimitIsRefusedByName(String input, int status, int runs, String limit) {
        long before = server.runs();

        var reply = switch (input) {
            case "request" -> ann.call("json", "{\"a\":\"" + text(4) + "\"}");
            case "request depth" -> ann.call("json", "{\"a\":" + nested(1_000_000) + "}");
            case "resources" ->
                ann.call(
                        "many",
                        IntStream.range(0, 300_000)
                                .mapToObj(i -> "\"f" + i + "\"")
                                .collect(joining(",", "{\"ids\":[", "]}")));
            default -> ann.call(input, "{\"mebibytes\":33}");
        };

        assertThat(reply.body()).contains(limit);
        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.took()).isLessThan(Duration.ofSeconds(5));
        assertThat(server.runs() - before).isEqualTo(runs);
        assertThat(ann.call("many", "{\"ids\":[\"f\"]}").body()).contains("ran");
    }

    @Test
    void tooManyToolsAreRefusedByName() {
        try (var crowded = new CountingServer(IntStream.range(0, 5_001)
                .mapToObj(i -> new Tool("t" + i, ANY, _ -> {}))
                .toArray(Tool[]::new))) {
            assertThat(instance.cli("server", "add", "crowded", crowded.url()).toString())
                    .contains("XOKEPOINT_MAX_TOOLS");
        }
    }

    @Test
    void applyRefusesTooLargeAFileByName() throws IOException {
        Path file = Files.writeString(instance.data().resolveSibling("large.yaml"), "#\n".repeat((32 << 20) + 1));

        var output = instance.cli("apply", "-f", file.toString(), "--yes");

        var unchecked = Instance.cli(
                Map.of("XOKEPOINT_DATA", instance.data().toString(), "XOKEPOINT_MAX_CONFIG_BYTES", "999999999"),
                "apply",
                "-f",
                file.toString(),
                "--yes");

        assertThat(output.exitCode()).isNotZero();
        assertThat(output.stderr()).contains("XOKEPOINT_MAX_CONFIG_BYTES");
        assertThat(unchecked.stderr()).contains("The request is larger than XOKEPOINT_MAX_CONFIG_BYTES");
        assertThat(ann.list().status()).isEqualTo(200);
    }

    @Test
    @Timeout(180)
    @EnabledOnOs(OS.LINUX)
    void abandonedStreamsLeaveNothingBehind() throws Exception {
        var gateway = new Footprint(instance.pid("pep"));
        abandon(400);
        int sockets = gateway.sockets();
        long direct = gateway.directKilobytes();
        var sessions = List.copyOf(endless.sessions);

        int streams = Effort.of(2_000, 10_000);
        abandon(streams);

        assertThat(endless.runs).hasValue(400 + streams);
        assertThat(endless.sessions).hasSize(1).containsExactlyElementsOf(sessions);
        // The margins are for the pools of database connections and of buffers, which grow under load.
        assertThat(gateway.sockets()).isLessThanOrEqualTo(sockets + 10);
        assertThat(gateway.directKilobytes()).isLessThan(direct + 8_192);
        assertThat(gateway.liveClasses().lines().map(line -> line.substring(line.lastIndexOf('.') + 1)))
                .contains("RunningCalls")
                .doesNotContain("RunningCall", "Forwarding", "Rpc");
    }

    /// Agents of both eras leave servers of both eras after the first event. Returns when all is quiet.
    private static void abandon(int streams) throws Exception {
        List<Callable<Boolean>> agents = new ArrayList<>();
        for (String name : List.of("modern", "legacy")) {
            Caller caller = admin.caller("ann", "bot", name);
            for (boolean modern : List.of(true, false)) {
                byte[] request = streamRequest(caller, modern);
                agents.addAll(Collections.nCopies(AGENTS / 4, () -> {
                    for (int i = 0; i < streams / AGENTS; i++) {
                        try (var socket =
                                new Socket(caller.url().getHost(), caller.url().getPort())) {
                            socket.setSoTimeout(30_000);
                            socket.getOutputStream().write(request);
                            assertThat(new String(socket.getInputStream().readNBytes(500), UTF_8))
                                    .contains("notifications/progress");
                        }
                    }
                    return true;
                }));
            }
        }
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (var agent : threads.invokeAll(agents)) {
                agent.get();
            }
        }
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            assertThat(endless.running.size()).isZero();
            assertThat(endless.sockets).hasValue(0);
        });
    }

    private static byte[] streamRequest(Caller caller, boolean modern) {
        String body = call(
                "wait",
                "{}",
                modern ? ",\"" + Names.VERSION_KEY + "\":\"2026-07-28\",\"" + Names.CAPABILITIES_KEY + "\":{}" : "");
        return ("POST " + caller.url().getPath() + " HTTP/1.1\r\nHost: "
                        + caller.url().getAuthority()
                        + "\r\nAuthorization: Bearer " + caller.token()
                        + "\r\nContent-Type: application/json\r\nAccept: */*\r\n"
                        + (modern
                                ? "MCP-Protocol-Version: 2026-07-28\r\nMcp-Method: tools/call\r\nMcp-Name: wait\r\n"
                                : "")
                        + "Content-Length: " + body.length() + "\r\n\r\n" + body)
                .getBytes(UTF_8);
    }
}
