package dev.xokepoint.e2e.bench;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/// Callers that each send their next gRPC request when the last is answered.
final class GrpcLoad {
    /// Sends one request, and gives the number of its calls. It fails unless all were allowed.
    interface Ask extends Supplier<CompletableFuture<Integer>> {}

    private final List<Ask> asks;
    private final long end;
    private final Histogram latency = new ConcurrentHistogram(3);
    private final AtomicInteger next = new AtomicInteger();

    private GrpcLoad(List<Ask> asks, long end) {
        this.asks = asks;
        this.end = end;
    }

    static Load.Result run(List<Ask> asks, int callers, Duration duration) {
        long start = System.nanoTime();
        var load = new GrpcLoad(asks, start + duration.toNanos());
        var ends =
                Stream.generate(CompletableFuture<Boolean>::new).limit(callers).toList();
        ends.forEach(load::send);
        CompletableFuture.allOf(ends.toArray(CompletableFuture[]::new))
                .orTimeout(duration.toSeconds() + 60, TimeUnit.SECONDS)
                .join();
        return new Load.Result(load.latency, Duration.ofNanos(System.nanoTime() - start));
    }

    private void send(CompletableFuture<Boolean> done) {
        long sentAt = System.nanoTime();
        if (sentAt - end >= 0) {
            done.complete(true);
            return;
        }
        var _ = asks.get(next.getAndIncrement() % asks.size()).get().whenComplete((calls, failure) -> {
            if (failure != null) {
                done.completeExceptionally(failure);
            } else {
                latency.recordValueWithCount((System.nanoTime() - sentAt) / 1000, calls);
                send(done);
            }
        });
    }
}
