package dev.xokepoint.kit;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/// Sends at once when idle, and lets the items that arrive meanwhile form the next batch. An item
/// never joins a batch that was sent before the item was added. Safe to call from any thread.
public final class Batcher<T> {
    /// How large a batch may be, and how long it may take.
    ///
    /// @param weight what an item counts toward `maxWeight`; a heavier item than that goes alone
    /// @param patience how long a batch in flight may hold back the next, so that a stuck one holds up
    ///     only its own items
    public record Limits<T>(ToLongFunction<T> weight, long maxWeight, Duration patience) {}

    private final ScheduledExecutorService loop;
    private final Limits<T> limits;
    private final Function<List<T>, CompletableFuture<?>> send;
    private final Line<T> waiting;
    private boolean busy;

    /// `send` runs on `loop` and must not block. It answers its items itself, on failure too
    public Batcher(ScheduledExecutorService loop, Limits<T> limits, Function<List<T>, CompletableFuture<?>> send) {
        this(loop, limits, new Line.Whole<>(), send);
    }

    public Batcher(
            ScheduledExecutorService loop,
            Limits<T> limits,
            Line<T> waiting,
            Function<List<T>, CompletableFuture<?>> send) {
        this.waiting = waiting;
        this.loop = loop;
        this.limits = limits;
        this.send = send;
    }

    public void add(T item) {
        synchronized (waiting) {
            waiting.add(item);
            if (busy) {
                return;
            }
            busy = true;
        }
        loop.execute(this::flush);
    }

    private void release() {
        synchronized (waiting) {
            if (waiting.isEmpty()) {
                busy = false;
                return;
            }
        }
        loop.execute(this::flush);
    }

    private void flush() {
        var released = new CompletableFuture<>();
        Futures.onDone(released, (_, _) -> release());
        var timer =
                loop.schedule(() -> released.complete(true), limits.patience().toNanos(), NANOSECONDS);
        var sent = drain().stream().map(send).toArray(CompletableFuture<?>[]::new);
        Futures.onDone(CompletableFuture.allOf(sent), (_, _) -> {
            timer.cancel(false);
            released.complete(true);
        });
    }

    private List<List<T>> drain() {
        List<T> due;
        synchronized (waiting) {
            due = waiting.take();
        }
        List<List<T>> batches = new ArrayList<>(1);
        long weight = 0;
        for (T item : due) {
            long more = limits.weight().applyAsLong(item);
            if (batches.isEmpty() || weight + more > limits.maxWeight()) {
                batches.add(new ArrayList<>());
                weight = 0;
            }
            batches.getLast().add(item);
            weight += more;
        }
        return batches;
    }
}
