package dev.xokepoint.mcp.upstream;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.upstream.MockServer.Era;
import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import dev.xokepoint.mcp.wire.HeaderParam;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CallTest {
    private static final ToolCall CALL = new ToolCall(
            "shíp", Value.of("{\"city\":\"São\"}"), List.of(new HeaderParam("Mcp-Param-City", List.of("city"))), "");

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final Client client = new Client(loop.next(), Limits.DEFAULT);
    private final List<String> progress = new ArrayList<>();
    private Sessions sessions = new Sessions(Duration.ofHours(1));
    private Duration idle = Duration.ofSeconds(10);
    private MockServer server;
    private Sessions.Target target;

    private void given(Era era) throws IOException {
        server = new MockServer(era);
        target = new Sessions.Target(
                "s", Endpoint.of(server.url()), era == Era.MODERN ? Version.V2026_07_28 : Version.V2025_06_18);
    }

    @AfterEach
    void stop() {
        server.close();
        var _ = loop.shutdownGracefully(0, 0, SECONDS);
    }

    private Value call(String subject, String agent) {
        long deadline = System.nanoTime() + SECONDS.toNanos(20);
        return CompletableFuture.supplyAsync(() -> new Sessions.Key(target, subject, agent), loop)
                .thenComposeAsync(
                        key -> sessions.use(
                                client,
                                key,
                                deadline,
                                session -> new Rpc(client, session, idle, deadline)
                                        .call(
                                                CALL,
                                                params -> progress.add(
                                                        params.get("progress").json()))),
                        loop)
                .join();
    }

    private void assertFails(Kind kind) {
        assertThatThrownBy(() -> call("ann", "bot"))
                .cause()
                .isInstanceOfSatisfying(
                        UpstreamException.class, e -> assertThat(e.kind()).isEqualTo(kind));
    }

    private List<String> seen(String method) {
        return server.seen.stream().filter(line -> line.startsWith(method)).toList();
    }

    @Test
    void aSessionBelongsToOneSubjectAndOneAgent() throws IOException {
        given(Era.SESSIONS);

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

    @Test
    void anIdleSessionIsPingedAndReplacedBeforeTheCall() throws IOException {
        given(Era.SESSIONS);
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
    void aCallWhoseConnectionDropsIsNotSentAgain() throws IOException {
        given(Era.MODERN);
        call("ann", "bot");
        server.handlers.put("tools/call", request -> request.http().close());

        assertFails(Kind.FAILED);
        assertThat(server.seen).containsExactly("tools/call", "tools/call");
    }

    @Test
    void aSilentLegacyCallIsCancelledByNotification() throws Exception {
        given(Era.STATELESS);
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
}
