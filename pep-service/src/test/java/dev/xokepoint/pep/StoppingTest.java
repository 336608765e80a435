package dev.xokepoint.pep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.pdp.v1.Verdict;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Whatever ends a call early ends it at the server too.
class StoppingTest extends PepFixture {
    /// A call as the server sees it. It works until the gateway hangs up, or until `finish` completes.
    private record Work(String id, CompletableFuture<Boolean> hungUp, CompletableFuture<Boolean> finish) {}

    private final BlockingQueue<Work> started = new LinkedBlockingQueue<>();

    private void serverWorks(boolean withProgress) {
        around.tool = http -> {
            Value request = begin(http);
            var work = new Work(request.get("id").json(), new CompletableFuture<>(), new CompletableFuture<>());
            started.add(work);
            try {
                for (int i = 0; i < 1_000 && !work.finish().isDone(); i++) {
                    if (withProgress) {
                        progress(http, request, "busy");
                    }
                    http.getResponseBody().write(": keepalive\n\n".getBytes(UTF_8));
                    http.getResponseBody().flush();
                    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
                }
                finish(http, request);
            } catch (IOException e) {
                work.hungUp().complete(true);
            }
        };
    }

    private void assertStopped(String server, Work work, Outcome.Kind outcome) throws Exception {
        assertThat(work.hungUp().get(10, SECONDS)).isTrue();
        if (server.startsWith("old")) {
            assertThat(around.cancelled.poll(10, SECONDS)).isEqualTo(work.id());
        }
        assertThat(around.lastOutcome()).isEqualTo(outcome);
    }

    private static HttpRequest.Builder cancel(String server, String id) {
        return post(
                server,
                "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":" + id + "}}");
    }

    private String newSession() throws Exception {
        return send(post(
                        "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\",\"params\":{\"protocolVersion\":\"2025-11-25\"}}"))
                .headers()
                .firstValue("Mcp-Session-Id")
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        idle      | false | 600 | sent nothing for 700 ms
        old-idle  | false | 600 | sent nothing for 700 ms
        total     | true  | 600 | time limit of 700 ms
        old-total | true  | 600 | time limit of 700 ms
        idle      | true  | 2   | The token expired
        old       | true  | 2   | The token expired
        """)
    void aTimeLimitStopsTheServer(String server, boolean withProgress, int tokenSeconds, String told) throws Exception {
        serverWorks(withProgress);
        String token = around.token("ann", "bot", tokenSeconds);

        var response = send(post(server, CALL).setHeader("Authorization", "Bearer " + token));

        assertThat(response.body()).contains("-31502", told);
        assertStopped(server, started.take(), Outcome.Kind.KIND_TIMED_OUT);
    }

    @ParameterizedTest
    @CsvSource({"a, false", "a, true", "old, false", "old, true"})
    void aModernAgentCancelsByLeaving(String server, boolean withProgress) throws Exception {
        serverWorks(withProgress);
        String call = modernCall("", "{}");
        Work work;
        try (var socket =
                open(head(server, call, "MCP-Protocol-Version: 2026-07-28\r\nMcp-Method: tools/call\r\nMcp-Name: t\r\n")
                        + call)) {
            work = started.take();
            if (withProgress) {
                assertThat(socket.getInputStream().read()).isEqualTo('H');
            }
        }

        assertStopped(server, work, Outcome.Kind.KIND_CANCELLED);
    }

    @Test
    void aLegacyAgentThatLeavesCancelsNothing() throws Exception {
        serverWorks(true);
        try (var socket = open(head("a", CALL, "") + CALL)) {
            assertThat(socket.getInputStream().read()).isEqualTo('H');
        }
        newSession();
        started.take().finish().complete(true);

        assertThat(around.lastOutcome()).isEqualTo(Outcome.Kind.KIND_SUCCEEDED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "old"})
    void cancelIsNotQueuedOrSentWithTheWrongId(String server) throws Exception {
        serverWorks(false);
        var call = sendAsync(post(server, CALL));
        Work work = started.take();

        assertThat(send(cancel(server, "\"\\u006dine\"")).statusCode()).isEqualTo(202);

        assertStopped(server, work, Outcome.Kind.KIND_CANCELLED);
        assertThat(call.join().statusCode()).isEqualTo(200);
        assertThat(call.join().body()).contains("\"id\":\"mine\"", "-31499");
    }

    @ParameterizedTest
    @ValueSource(strings = {"subject", "agent", "server", "session", "id", "type of id", "era"})
    void aCancellationMissesTheCallOfAnother(String difference) throws Exception {
        serverWorks(false);
        var call = sendAsync(post(CALL.replace("\"mine\"", "7")));
        Work work = started.take();

        var answer = send(
                switch (difference) {
                    case "subject" ->
                        cancel("a", "7").setHeader("Authorization", "Bearer " + around.token("bob", "bot", 60));
                    case "agent" ->
                        cancel("a", "7").setHeader("Authorization", "Bearer " + around.token("ann", "other", 60));
                    case "server" -> cancel("old", "7");
                    case "session" -> cancel("a", "7").header("Mcp-Session-Id", newSession());
                    case "id" -> cancel("a", "8");
                    case "type of id" -> cancel("a", "\"7\"");
                    default -> cancel("a", "7").header("MCP-Protocol-Version", "2026-07-28");
                });
        work.finish().complete(true);

        assertThat(answer.statusCode()).isEqualTo(202);
        assertThat(call.join().body()).contains("\"result\"");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void twoCallsWithOneIdAreToldApartOnlyByTheirSessions(boolean ownSessions) throws Exception {
        serverWorks(false);
        String session = newSession();
        var first = sendAsync(post(CALL).header("Mcp-Session-Id", session));
        Work firstWork = started.take();
        var second = sendAsync(post(CALL).header("Mcp-Session-Id", ownSessions ? newSession() : session));
        Work secondWork = started.take();

        send(cancel("a", "\"mine\"").header("Mcp-Session-Id", session));
        secondWork.finish().complete(true);
        assertThat(second.join().body()).isEqualTo(RESULT);
        firstWork.finish().complete(true);

        assertThat(first.join().body()).contains(ownSessions ? "-31499" : RESULT);
    }

    @Test
    void aCallCancelledWhileItIsDecidedNeverRuns() throws Exception {
        var allow = new CompletableFuture<Runnable>();
        around.pdp = answers ->
                allow.complete(() -> answer(answers, 0, Verdict.VERDICT_ALLOW).onCompleted());
        var call = sendAsync(post(CALL));
        Runnable allowNow = allow.get(10, SECONDS);

        send(cancel("a", "\"mine\""));
        allowNow.run();

        assertThat(call.join().body()).contains("-31499");
        assertThat(around.lastOutcome()).isEqualTo(Outcome.Kind.KIND_NOT_RUN);
        assertThat(around.runs).hasValue(0);
    }
}
