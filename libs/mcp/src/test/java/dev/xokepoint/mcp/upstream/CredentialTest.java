package dev.xokepoint.mcp.upstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.mcp.upstream.Credential.Header;
import dev.xokepoint.mcp.upstream.MockServer.Era;
import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Whose credential each request to a server carries.
class CredentialTest extends Calling {
    private static final Credential NONE_TO_BE_HAD =
            () -> CompletableFuture.failedFuture(new IOException("It is down."));

    private static Header header(String value) {
        return new Header("Authorization", value);
    }

    /// As a token that is fetched, it comes on another thread.
    private static Credential token(String value) {
        return () -> CompletableFuture.supplyAsync(() -> header(value));
    }

    @Test
    void theHandshakeThatAllShareLendsNobodyItsCredential() throws IOException {
        given(Era.STATELESS);

        start("ann", "bot", token("ann")).join();
        start("bob", "bot", token("bob")).join();
        call("eve", "bot");

        assertThat(server.shown)
                .containsExactly(
                        "initialize ann",
                        "notifications/initialized ann",
                        "tools/call ann",
                        "tools/call bob",
                        "tools/call null");
    }

    @Test
    void aSessionIsPingedUsedAndEndedWithItsOwnersLatestCredential() throws IOException {
        given(Era.SESSIONS);
        sessions = new Sessions(Duration.ZERO);
        start("ann", "bot", token("ann-1")).join();
        start("bob", "bot", token("bob")).join();
        server.shown.clear();

        start("ann", "bot", token("ann-2")).join();
        sessions.close();

        assertThat(seen("initialize")).hasSize(2);
        await().untilAsserted(() -> assertThat(server.shown)
                .containsExactlyInAnyOrder("ping ann-2", "tools/call ann-2", "DELETE ann-2", "DELETE bob"));
    }

    @Test
    void aStreamIsOpenedByItsOwnerAndAnsweredWithTheLatestCredential() throws IOException {
        given(Era.HTTP_SSE);
        start("ann", "bot", token("ann-1")).join();
        start("bob", "bot", token("bob")).join();
        assertThat(server.shown).filteredOn(line -> line.startsWith("GET")).containsExactly("GET ann-1", "GET bob");
        server.shown.clear();
        server.handlers.put("tools/call", request -> {
            request.emit("data: {\"jsonrpc\":\"2.0\",\"id\":\"q\",\"method\":\"ping\"}\n\n");
            request.result("{}");
        });

        start("ann", "bot", token("ann-2")).join();

        await().untilAsserted(() -> assertThat(server.shown).containsExactly("tools/call ann-2", "POST ann-2"));
    }

    @Test
    void aCancellationCarriesTheTokenOfItsOwnTime() throws IOException {
        given(Era.STATELESS);
        call("bob", "bot");
        var current = new AtomicReference<>("ann-1");
        server.handlers.put("tools/call", request -> {
            current.set("ann-2");
            request.answer(504, "text/plain", "A proxy gave up");
        });

        assertFails(start("ann", "bot", () -> header(current.get()).current()), Kind.FAILED);

        await().untilAsserted(
                        () -> assertThat(server.shown).endsWith("tools/call ann-1", "notifications/cancelled ann-2"));
    }

    @ParameterizedTest
    @EnumSource
    void withNoCredentialNothingIsSentAndTheSessionIsKept(Era era) throws IOException {
        given(era);
        sessions = new Sessions(Duration.ZERO);
        start("ann", "bot", token("ann")).join();
        server.seen.clear();

        for (int i = 0; i < 5; i++) {
            var call = start("ann", "bot", NONE_TO_BE_HAD);
            assertFails(call, Kind.NOT_SENT);
            assertThatThrownBy(call::join)
                    .hasRootCauseMessage("The gateway has no credential for the server. It is down.");
        }

        assertThat(server.seen).isEmpty();
        start("ann", "bot", token("ann")).join();
        assertThat(seen("initialize")).isEmpty();
    }

    @Test
    void aTokenThatComesAfterTheTimeLimitSendsNothing() throws IOException {
        given(Era.MODERN);
        idle = Duration.ofMillis(50);
        var late = new CompletableFuture<Header>();

        var call = start("ann", "bot", () -> late);
        assertFails(call, Kind.NOT_SENT);
        late.complete(header("late"));
        idle = Duration.ofSeconds(10);
        start("ann", "bot", token("next")).join();

        assertThatThrownBy(call::join).hasMessageContaining("No token came");
        assertThat(server.shown).containsExactly("tools/call next");
    }

    @ParameterizedTest
    @EnumSource
    void a401IsToldToTheCredentialAndTheCallIsNotSentAgain(Era era) throws IOException {
        given(era);
        server.handlers.put("tools/call", request -> request.answer(401, "text/plain", "No"));
        List<Header> refused = new CopyOnWriteArrayList<>();
        var credential = new Credential() {
            @Override
            public CompletableFuture<Header> current() {
                return header("stale").current();
            }

            @Override
            public void refused(Header header) {
                refused.add(header);
            }
        };

        assertFails(start("ann", "bot", credential), Kind.FAILED);

        assertThat(refused).containsExactly(header("stale"));
        assertThat(seen("tools/call")).hasSize(1);
    }
}
