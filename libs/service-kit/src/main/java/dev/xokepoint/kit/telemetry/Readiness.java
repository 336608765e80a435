package dev.xokepoint.kit.telemetry;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Words;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Whether a service can do its job now. It finds out by trying what the job needs, and only when asked.
public final class Readiness {
    public static final Duration PATIENCE = Duration.ofSeconds(2);
    /// Anyone may ask, so an answer is shared for this long.
    static final Duration FRESH = Duration.ofMillis(500);

    private final Map<String, Supplier<? extends CompletionStage<?>>> probes = new ConcurrentSkipListMap<>();
    private final LongSupplier nanoTime;
    private @Nullable CompletableFuture<List<String>> latest;
    private long askedAt;
    private volatile boolean stopping;

    Readiness(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /// `probe` must not block. It fails, or stays unanswered, while the service lacks `what`.
    public synchronized void needs(String what, Supplier<? extends CompletionStage<?>> probe) {
        probes.put(what, probe);
        latest = null;
    }

    /// From now on it is unready, though it can still do its job.
    public void stop() {
        stopping = true;
    }

    public boolean isStopping() {
        return stopping;
    }

    /// What the service lacks, each with its cause. Empty if it is ready. Never fails.
    public CompletableFuture<List<String>> lacks() {
        return stopping ? CompletableFuture.completedFuture(List.of("service: it is stopping")) : lacksForItsJob();
    }

    public synchronized CompletableFuture<List<String>> lacksForItsJob() {
        long now = nanoTime.getAsLong();
        if (latest == null || (latest.isDone() && now - askedAt >= FRESH.toNanos())) {
            askedAt = now;
            var tries = probes.entrySet().stream()
                    .map(probe -> attempt(probe.getKey(), probe.getValue()))
                    .toList();
            latest = CompletableFuture.allOf(tries.toArray(CompletableFuture[]::new))
                    .thenApply(_ ->
                            tries.stream().flatMap(each -> each.join().stream()).toList());
        }
        return latest;
    }

    private static CompletableFuture<Optional<String>> attempt(
            String what, Supplier<? extends CompletionStage<?>> probe) {
        return CompletableFuture.completedFuture(probe)
                .thenCompose(each -> each.get().thenApply(_ -> true))
                .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .handle((_, failure) -> Optional.ofNullable(failure).map(cause -> what + ": " + describe(cause)));
    }

    private static String describe(Throwable failure) {
        return Futures.cause(failure) instanceof TimeoutException
                ? "no answer within " + PATIENCE.toSeconds() + " s"
                : Words.of(failure);
    }
}
