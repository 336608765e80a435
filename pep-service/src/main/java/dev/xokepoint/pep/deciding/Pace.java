package dev.xokepoint.pep.deciding;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.xokepoint.kit.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;

/// Says when the next batch may leave. A fence read and a commit cost as much as twenty calls do, so after a batch of
/// several, which shows load, the next waits to grow: until as many calls have come as were just answered, or for a
/// millisecond for each of those. A lone call holds nothing back, and below 1,000 calls a second batches shrink again.
final class Pace {
    private static final int MAX_MILLIS = 3;

    private final ScheduledExecutorService loop;
    private final AtomicInteger awaited = new AtomicInteger();
    private volatile CompletableFuture<Boolean> grown = new CompletableFuture<>();

    Pace(ScheduledExecutorService loop) {
        this.loop = loop;
    }

    void arrived() {
        if (awaited.get() > 0 && awaited.decrementAndGet() == 0) {
            grown.complete(true);
        }
    }

    /// For a batch of `size` calls that leaves now, and whose first answer completes `answered`.
    CompletableFuture<?> after(int size, CompletableFuture<?> answered) {
        if (size == 1) {
            return answered;
        }
        var due = new CompletableFuture<Boolean>();
        var timer = loop.schedule(() -> due.complete(true), Math.min(size, MAX_MILLIS), MILLISECONDS);
        Futures.onDone(due, (_, _) -> timer.cancel(false));
        return answered.thenCompose(_ -> {
            if (!due.isDone()) {
                grown = due;
                awaited.set(size);
            }
            return due;
        });
    }
}
