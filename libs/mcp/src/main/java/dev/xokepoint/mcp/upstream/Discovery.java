package dev.xokepoint.mcp.upstream;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.wire.Version;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/// Finds out what a server speaks and which tools it offers. Thread-safe.
public final class Discovery implements AutoCloseable {
    public static final Duration DEFAULT_TIME_LIMIT = Duration.ofSeconds(15);

    private final EventLoopGroup loop =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("discovery", true), NioIoHandler.newFactory());
    private final Client client;
    private final Duration timeLimit;

    public Discovery(Limits limits) {
        this(limits, DEFAULT_TIME_LIMIT);
    }

    public Discovery(Limits limits, Duration timeLimit) {
        client = new Client(loop.next(), limits);
        this.timeLimit = timeLimit;
    }

    /// Fails with an [UpstreamException]. It completes on an event loop, so what follows must not block.
    public CompletableFuture<Discovered> discover(Endpoint server) {
        long deadline = System.nanoTime() + timeLimit.toNanos();
        return CompletableFuture.supplyAsync(() -> new Handshake(client, server, deadline), loop)
                .thenCompose(handshake -> open(handshake).thenCompose(session -> list(handshake, session)));
    }

    /// Legacy servers refuse a modern request in every imaginable way, so any refusal leads to `initialize`.
    private static CompletableFuture<Session> open(Handshake handshake) {
        return handshake
                .open(Transport.STREAMABLE_HTTP, Version.V2026_07_28)
                .exceptionallyCompose(failure -> statusOf(failure) == 0
                        ? CompletableFuture.failedFuture(failure)
                        : handshake
                                .open(Transport.STREAMABLE_HTTP, Version.V2025_11_25)
                                .exceptionallyCompose(refusal -> openStream(handshake, refusal)));
    }

    /// HTTP+SSE is tried last, and only at a URL that takes no POST.
    private static CompletableFuture<Session> openStream(Handshake handshake, Throwable refusal) {
        int status = statusOf(refusal);
        if (status != 400 && status != 404 && status != 405) {
            return CompletableFuture.failedFuture(refusal);
        }
        return handshake
                .listen()
                .exceptionally(failure -> {
                    throw UpstreamException.unusable("The server answered HTTP " + status
                            + ", so this URL is no Streamable HTTP endpoint of MCP; those often end in /mcp."
                            + " HTTP+SSE failed too. " + Words.of(failure));
                })
                .thenCompose(session -> handshake.initializeStream(session, Version.V2025_11_25));
    }

    private static int statusOf(Throwable failure) {
        return Futures.cause(failure) instanceof UpstreamException upstream ? upstream.status() : 0;
    }

    private CompletableFuture<Discovered> list(Handshake handshake, Session session) {
        String version = Objects.requireNonNull(session.version()).date();
        var transport = session.stream() == null ? Transport.STREAMABLE_HTTP : Transport.HTTP_SSE;
        var listed = new Listing(handshake, session).read();
        return listed.handle((_, _) -> true)
                .thenCompose(_ -> session.close(client))
                .thenCompose(_ -> listed)
                .thenApply(definitions -> new Discovered(transport, version, definitions));
    }

    @Override
    public void close() {
        var _ = loop.shutdownGracefully(0, 1, SECONDS);
    }
}
