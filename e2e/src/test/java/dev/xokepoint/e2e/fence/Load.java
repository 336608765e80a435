package dev.xokepoint.e2e.fence;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/// Repeats some work on a thread of its own, with a pause between, until it is closed or for 5 minutes.
final class Load implements AutoCloseable {
    private final CompletableFuture<?> done;
    private volatile boolean closed;

    Load(Duration pause, Runnable work) {
        long end = System.nanoTime() + Duration.ofMinutes(5).toNanos();
        done = CompletableFuture.runAsync(
                () -> {
                    while (!closed && System.nanoTime() - end < 0) {
                        work.run();
                        Uninterruptibles.sleepUninterruptibly(pause);
                    }
                },
                Thread::startVirtualThread);
    }

    /// Throws what the work threw.
    @Override
    public void close() {
        closed = true;
        done.join();
    }
}
