package dev.xokepoint.mcp.upstream;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.mcp.upstream.MockServer.Era;
import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import dev.xokepoint.mcp.wire.Version;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionsTest extends Calling {
    @BeforeEach
    void pingBeforeEveryCall() throws IOException {
        given(Era.SESSIONS);
        sessions = new Sessions(Duration.ZERO);
    }

    private void failPings(int count, int status) {
        server.handlers.put("ping", request -> {
            if ("s1".equals(request.http().getRequestHeaders().getFirst("Mcp-Session-Id"))) {
                request.answer(status, "text/plain", "no");
            } else {
                request.result("{}");
            }
        });
        for (int i = 0; i < count; i++) {
            assertFails(Kind.FAILED);
        }
    }

    private void initialize() {
        onLoop(client -> sessions.setUp(client, new Sessions.Key(target, "ann", "bot"), null)
                        .thenApply(_ -> true))
                .join();
    }

    @ParameterizedTest
    @ValueSource(ints = {410, 500})
    void theThirdFailedPingReplacesTheSession(int status) {
        failPings(2, status);

        call("ann", "bot");

        assertThat(seen("tools/call")).containsExactly("tools/call s2");
        await().until(() -> server.seen.contains("DELETE s1"));
    }

    @Test
    void aGoodPingForgivesTheFailedOnes() {
        for (int i = 0; i < 2; i++) {
            failPings(2, 500);
            server.handlers.clear();
            call("ann", "bot");
        }

        assertThat(seen("tools/call")).containsExactly("tools/call s1", "tools/call s1");
    }

    @Test
    void setupReplacesOnlyAFailingSession() {
        initialize();
        initialize();
        call("ann", "bot");
        failPings(1, 500);

        initialize();
        call("ann", "bot");

        assertThat(seen("tools/call")).containsExactly("tools/call s1", "tools/call s3");
        await().until(() -> server.seen.contains("DELETE s1"));
    }

    @Test
    void useDoesNotProlongASessionsLife() {
        sessions = new Sessions(Duration.ofHours(1), Duration.ofHours(1), Duration.ZERO, 10);

        call("ann", "bot");
        call("ann", "bot");

        assertThat(seen("tools/call")).containsExactly("tools/call s1", "tools/call s2");
        await().until(() -> server.seen.contains("DELETE s1"));
    }

    @Test
    void theHandshakesDeadlineCoversItsNotification() {
        server.handlers.put("notifications/initialized", _ -> {});
        long deadline = System.nanoTime() + SECONDS.toNanos(1);

        CompletableFuture<Session> opened = onLoop(client ->
                new Handshake(client, target.endpoint(), deadline).open(target.transport(), Version.V2025_06_18));

        await().atMost(Duration.ofSeconds(4)).until(opened::isCompletedExceptionally);
    }
}
