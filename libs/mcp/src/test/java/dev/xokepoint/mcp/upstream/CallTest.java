package dev.xokepoint.mcp.upstream;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.Headers;
import dev.xokepoint.mcp.upstream.MockServer.Era;
import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CallTest extends Calling {
    @ParameterizedTest
    @EnumSource(names = {"SESSIONS", "HTTP_SSE"})
    void usersShareNoUpstreamState(Era era) throws IOException {
        given(era);

        call("ann", "bot");
        call("bob", "bot");
        call("ann", "other");
        call("ann", "bot");

        assertThat(seen("tools/call"))
                .containsExactly("tools/call s1", "tools/call s2", "tools/call s3", "tools/call s1");
    }

    @Test
    void closingEndsEachSessionAtItsServer() throws IOException {
        given(Era.SESSIONS);
        call("ann", "bot");

        sessions.close();

        assertThat(server.seen).endsWith("DELETE s1");
    }

    @Test
    void aServerWithoutSessionsGetsOneHandshakeForAll() throws IOException {
        given(Era.STATELESS);

        call("ann", "bot");
        call("bob", "other");

        assertThat(server.seen).containsExactly("initialize", "notifications/initialized", "tools/call", "tools/call");
    }

    @ParameterizedTest
    @EnumSource(names = {"SESSIONS", "HTTP_SSE"})
    void aDeadSessionIsFoundByPingAndReplacedBeforeTheCall(Era era) throws IOException {
        given(era);
        sessions = new Sessions(Duration.ZERO);
        call("ann", "bot");
        server.sessions.clear();

        call("ann", "bot");

        assertThat(seen("tools/call")).containsExactly("tools/call s1", "tools/call s2");
    }

    @Test
    void aCallThatMeetsADeadSessionIsNotSentAgain() throws IOException {
        given(Era.SESSIONS);
        call("ann", "bot");
        server.sessions.clear();

        assertFails(Kind.FAILED);
        call("ann", "bot");

        assertThat(seen("tools/call")).containsExactly("tools/call s1", "tools/call s1", "tools/call s2");
    }

    @Test
    void aReconnectNeverRunsACallTwice() throws IOException {
        given(Era.MODERN);
        call("ann", "bot");
        server.handlers.put("tools/call", request -> request.http().close());

        assertFails(Kind.FAILED);
        assertThat(server.seen).containsExactly("tools/call", "tools/call");
    }

    @ParameterizedTest
    @CsvSource({"SESSIONS, 429", "SESSIONS, 503", "HTTP_SSE, 503"})
    void aBusyServerFailsTheCallUnsentAndKeepsItsSession(Era era, int status) throws IOException {
        given(era);
        call("ann", "bot");
        server.handlers.put("tools/call", request -> request.answer(400, "text/plain", "bad call"));
        assertFails(Kind.FAILED);
        server.handlers.clear();
        server.handlers.put("ping", request -> request.answer(status, "text/plain", "busy"));

        for (int i = 0; i < 5; i++) {
            assertFails(Kind.FAILED);
        }
        server.handlers.clear();
        call("ann", "bot");

        assertThat(seen("tools/call")).containsExactly("tools/call s1", "tools/call s1", "tools/call s1");
    }

    @ParameterizedTest
    @EnumSource(names = {"SESSIONS", "HTTP_SSE"})
    void aVanishedClientPinsNoSession(Era era) throws IOException {
        given(era);
        sessions = new Sessions(Duration.ofHours(1), Duration.ofMillis(100), Duration.ofHours(1), 10);

        call("ann", "bot");

        await().until(() -> era == Era.HTTP_SSE ? server.isClosed("s1") : server.seen.contains("DELETE s1"));
    }

    @ParameterizedTest
    @EnumSource(names = {"STATELESS", "HTTP_SSE"})
    void aSilentLegacyCallIsCancelledByNotification(Era era) throws Exception {
        given(era);
        idle = Duration.ofMillis(200);
        var id = new CompletableFuture<String>();
        var cancelled = new CompletableFuture<String>();
        server.handlers.put(
                "tools/call", request -> id.complete(request.message().get("id").json()));
        server.handlers.put(
                "notifications/cancelled",
                request -> cancelled.complete(
                        request.message().get("params").get("requestId").json()));

        assertFails(Kind.TIMED_OUT);
        assertThat(cancelled.get(10, SECONDS)).isEqualTo(id.get(10, SECONDS));
    }

    @Test
    void aModernCallHasDerivedHeadersAndHearsOnlyItsOwnProgress() throws IOException {
        given(Era.MODERN);
        var headers = new CompletableFuture<Headers>();
        server.handlers.put("tools/call", request -> {
            headers.complete(request.http().getRequestHeaders());
            String token = request.message()
                    .get("params")
                    .get("_meta")
                    .get("progressToken")
                    .json();
            String event = "data: {\"method\":\"notifications/progress\",\"params\":{\"progressToken\":";
            request.answer(
                    200,
                    "text/event-stream",
                    "id: 1\ndata:\n\n" + event + token + ",\"progress\":1}}\n\n" + event + "0,\"progress\":2}}\n\n"
                            + "data: {\"id\":0,\"result\":{}}\n\ndata: " + request.response("{\"ok\":1}") + "\n\n");
        });

        assertThat(call("ann", "bot").get("result").json()).isEqualTo("{\"ok\":1}");
        assertThat(progress).containsExactly("1");
        assertThat(List.of("Mcp-Method", "Mcp-Name", "Mcp-Param-City"))
                .map(headers.join()::getFirst)
                .containsExactly("tools/call", "=?base64?c2jDrXA=?=", "=?base64?U8Ojbw==?=");
    }

    @ParameterizedTest
    @CsvSource({"200, text/event-stream", "504, text/plain"})
    void aLegacyCallThatMayStillRunIsCancelled(int status, String type) throws IOException {
        given(Era.STATELESS);
        server.handlers.put("tools/call", request -> request.answer(status, type, ": nothing\n\n"));

        assertFails(Kind.FAILED);

        await().until(() -> server.seen.contains("notifications/cancelled"));
    }

    @Test
    void idsStartFarFromThoseOfOtherInstancesAndFitADouble() throws IOException {
        given(Era.STATELESS);

        assertThat(Long.parseLong(call("ann", "bot").get("id").json())).isBetween(1L << 20, 1L << 49);
    }

    @Test
    void anEventOfAnotherTypeIsNoMessage() throws IOException {
        given(Era.STATELESS);
        server.handlers.put(
                "tools/call",
                request -> request.answer(
                        200,
                        "text/event-stream",
                        "event: ping\ndata: ping\n\ndata: " + request.response("{}") + "\n\n"));

        assertThat(call("ann", "bot").get("result").isObject()).isTrue();
    }

    @Test
    void invalidJsonIsNoResult() throws IOException {
        given(Era.STATELESS);
        server.handlers.put("tools/call", request -> request.result("{\"n\":1.}"));

        assertFails(Kind.UNREADABLE);
    }

    @Test
    void aShutdownCanWaitUntilACancellationIsAcknowledged() throws Exception {
        given(Era.STATELESS);
        var cancellation = new CompletableFuture<MockServer.Received>();
        server.handlers.put("tools/call", request -> request.answer(504, "text/plain", "late"));
        server.handlers.put("notifications/cancelled", cancellation::complete);
        assertFails(Kind.FAILED);

        var onOtherLoop = onLoop(client -> client.cancellationsEnded().thenApply(_ -> true));
        var ended = onLoop(client -> client.cancellationsEnded().thenCompose(_ -> onOtherLoop));
        MockServer.Received held = cancellation.get(10, SECONDS);
        await().during(Duration.ofMillis(100)).until(() -> !ended.isDone());
        held.answer(202, "text/plain", "Accepted");

        await().until(ended::isDone);
    }
}
