package dev.xokepoint.mcp.upstream;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;

/// Calls a mock server as the gateway does, from two event loops in turn.
abstract class Calling {
    static final int MAX_MESSAGE = 3 << 20;

    private static final ToolCall CALL = new ToolCall(
            "shíp", Value.of("{\"city\":\"São\"}"), List.of(new HeaderParam("Mcp-Param-City", List.of("city"))), "");

    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(2, NioIoHandler.newFactory());
    private final Limits limits = new Limits(1_000, MAX_MESSAGE, 64, 10);
    private final List<Client> clients = List.of(new Client(loops.next(), limits), new Client(loops.next(), limits));
    private int calls;

    final List<String> progress = new CopyOnWriteArrayList<>();
    BiConsumer<Rpc, Value> onProgress =
            (_, params) -> progress.add(params.get("progress").json());
    Sessions sessions = new Sessions(Duration.ofHours(1));
    Duration idle = Duration.ofSeconds(10);
    MockServer server;
    Sessions.Target target;

    void given(Era era) throws IOException {
        server = new MockServer(era);
        target = new Sessions.Target(
                "s",
                Endpoint.of(server.url()),
                era == Era.HTTP_SSE ? Transport.HTTP_SSE : Transport.STREAMABLE_HTTP,
                era == Era.MODERN ? Version.V2026_07_28 : Version.V2025_06_18,
                "");
    }

    @AfterEach
    void stop() {
        server.close();
        var _ = loops.shutdownGracefully(0, 0, SECONDS);
    }

    <T> CompletableFuture<T> onLoop(Function<Client, CompletableFuture<T>> action) {
        Client client = clients.get(calls++ % 2);
        return CompletableFuture.completedFuture(client).thenComposeAsync(action, client.loop());
    }

    Value call(String subject, String agent) {
        return start(subject, agent).join();
    }

    CompletableFuture<Value> start(String subject, String agent) {
        return start(subject, agent, null);
    }

    CompletableFuture<Value> start(String subject, String agent, @Nullable Credential credential) {
        Client client = clients.get(calls++ % 2);
        long deadline = System.nanoTime() + SECONDS.toNanos(20);
        return CompletableFuture.completedFuture(new Sessions.Key(target, subject, agent))
                .thenComposeAsync(
                        key -> sessions.use(client, key, credential, deadline, session -> {
                            var rpc = new Rpc(client, session, idle, deadline);
                            return rpc.call(CALL, params -> onProgress.accept(rpc, params));
                        }),
                        client.loop());
    }

    void assertFails(Kind kind) {
        assertFails(start("ann", "bot"), kind);
    }

    static void assertFails(CompletableFuture<Value> call, Kind kind) {
        assertThatThrownBy(call::join)
                .cause()
                .isInstanceOfSatisfying(
                        UpstreamException.class, e -> assertThat(e.kind()).isEqualTo(kind));
    }

    List<String> seen(String method) {
        return server.seen.stream().filter(line -> line.startsWith(method)).toList();
    }
}
