package dev.xokepoint.pep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.proto.audit.v1.Outcome;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/// Here a body has 1 s, and an idle connection 2 s.
class PatienceTest extends PepFixture {
    private static String untilClosed(Socket socket) throws IOException {
        try (socket) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void aSilentConnectionIsClosedWhereverItStopped() throws Exception {
        Socket unused = open("");
        Socket inHeaders = open("POST /mcp/a HTTP/1.1\r\nHost:");
        Socket inBody = open(head("a", CALL, "") + "{");
        Socket afterContinue = open(head("a", CALL, "Expect: 100-continue\r\n"));
        Socket refusedInBody = open(head("a", CALL, "").replace(around.token, "bad") + "{");
        Socket answered = open(head("a", CALL, "") + CALL);

        assertThat(untilClosed(unused)).isEmpty();
        assertThat(untilClosed(inHeaders)).isEmpty();
        assertThat(untilClosed(inBody)).startsWith("HTTP/1.1 408").contains("XOKEPOINT_MAX_REQUEST_SECONDS");
        assertThat(untilClosed(afterContinue)).contains("HTTP/1.1 408");
        assertThat(untilClosed(refusedInBody)).startsWith("HTTP/1.1 401");
        assertThat(untilClosed(answered)).endsWith(RESULT);
        assertThat(around.runs).hasValue(1);
    }

    @Test
    void bytesThatTrickleInGainNoTime() throws Exception {
        try (var socket = open(head("a", " ".repeat(1_000), ""))) {
            assertThatIOException().isThrownBy(() -> {
                for (int i = 0; i < 200; i++) {
                    socket.getOutputStream().write(' ');
                    Thread.sleep(50);
                }
            });
        }
    }

    @Test
    void noHiddenLimitBeatsTheConfiguredOne() throws Exception {
        around.tool = http -> {
            Value request = begin(http);
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(2_600));
            finish(http, request);
        };

        assertThat(send(post(CALL).expectContinue(true)).body()).isEqualTo(RESULT);
    }

    @Test
    void aVanishedClientPinsNothingForever() throws Exception {
        var running = new CompletableFuture<Boolean>();
        around.tool = http -> {
            Value request = begin(http);
            running.complete(true);
            for (int i = 0; i < 2_000; i++) {
                progress(http, request, "x".repeat(32_000));
            }
        };
        String call = modernCall("", "{}");

        try (var _ =
                open(head("a", call, "MCP-Protocol-Version: 2026-07-28\r\nMcp-Method: tools/call\r\nMcp-Name: t\r\n")
                        + call)) {
            running.get(10, SECONDS);
            assertThat(around.lastOutcome()).isEqualTo(Outcome.Kind.KIND_CANCELLED);
        }
    }
}
