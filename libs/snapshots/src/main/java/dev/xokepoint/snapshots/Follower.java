package dev.xokepoint.snapshots;

import dev.xokepoint.kit.Words;
import dev.xokepoint.kit.telemetry.Metrics;
import dev.xokepoint.proto.catalog.v1.CatalogServiceGrpc;
import dev.xokepoint.proto.catalog.v1.Fence;
import dev.xokepoint.proto.catalog.v1.FollowRequest;
import dev.xokepoint.proto.catalog.v1.FollowResponse;
import dev.xokepoint.proto.catalog.v1.Succession;
import io.grpc.Channel;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Holds the newest snapshot that the catalog pushed, compiled on a thread of its own. It keeps that
/// snapshot through an outage of the catalog, and reconnects by itself.
public final class Follower<T> implements Pushes<T>, AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Follower.class);
    private static final Duration RECONNECT_PAUSE = Duration.ofMillis(200);

    public interface Compiler<T> {
        /// `previous` is what the last snapshot compiled to, for its unchanged pieces
        T compile(Snapshot snapshot, @Nullable T previous);
    }

    public record Held<T>(Fence fence, Succession succession, T compiled) {}

    private final Channel catalog;
    private final Compiler<T> compiler;
    private final Thread thread = Thread.ofPlatform().name("follower").daemon().unstarted(this::run);
    private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
    private volatile @Nullable Held<T> held;
    private volatile boolean connected;

    private Follower(Channel catalog, Compiler<T> compiler) {
        this.catalog = catalog;
        this.compiler = compiler;
    }

    public static <T> Follower<T> start(Channel catalog, Compiler<T> compiler) {
        var follower = new Follower<>(catalog, compiler);
        follower.thread.start();
        return follower;
    }

    @Override
    public @Nullable Held<T> held() {
        return held;
    }

    public void showIn(Metrics metrics) {
        metrics.gauge("xokepoint_snapshot_serial", "The serial of the last fence that the catalog pushed.", () -> {
            Held<T> now = held;
            return now == null ? 0 : now.fence().getSerial();
        });
        metrics.gauge("xokepoint_catalog_connected", "1 while snapshots can arrive.", () -> connected ? 1 : 0);
    }

    public CompletionStage<?> ready() {
        return ready;
    }

    @Override
    public boolean connected() {
        return connected;
    }

    private void run() {
        try {
            while (true) {
                var stub = CatalogServiceGrpc.newBlockingV2Stub(catalog);
                // A catalog that drains ends the stream, and another is tried at once, with no gap.
                var stream = (connected ? stub : stub.withWaitForReady()).follow();
                try {
                    follow(stream);
                } catch (StatusException | RuntimeException e) {
                    connected = false;
                    if (!Thread.currentThread().isInterrupted()) {
                        log.warn("Lost the catalog's snapshots: {}", Words.of(e));
                    }
                } finally {
                    stream.cancel("Following ended", null);
                }
                if (!connected) {
                    Thread.sleep(RECONNECT_PAUSE);
                }
            }
        } catch (InterruptedException closed) {
            ready.cancel(false);
        }
    }

    private void follow(BlockingClientCall<FollowRequest, FollowResponse> stream)
            throws StatusException, InterruptedException {
        var received = new Received();
        for (FollowResponse push = stream.read(); push != null; push = stream.read()) {
            Held<T> before = held;
            T previous = before == null ? null : before.compiled();
            boolean same = push.getChangedCount() + push.getRemovedCount() == 0;
            held = new Held<>(
                    push.getFence(),
                    push.getSuccession(),
                    same && previous != null ? previous : compiler.compile(received.after(push), previous));
            connected = true;
            ready.complete(true);
            stream.write(FollowRequest.newBuilder()
                    .setConfirmedSerial(push.getFence().getSerial())
                    .build());
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
