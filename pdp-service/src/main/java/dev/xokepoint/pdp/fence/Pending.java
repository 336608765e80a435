package dev.xokepoint.pdp.fence;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;

/// A request that is being answered.
public interface Pending<R> {
    /// Authorization has 6 s in all. The rest is for the answer to reach the agent.
    long BUDGET_MILLIS = 5_400;

    /// Starts a request on `loop`, and expires it when its time is up.
    static <R> CompletableFuture<R> inTime(ScheduledExecutorService loop, Supplier<Pending<R>> start) {
        return CompletableFuture.supplyAsync(start, loop).thenCompose(pending -> {
            var timer = loop.schedule(pending::expire, BUDGET_MILLIS, MILLISECONDS);
            return pending.answer().whenComplete((_, _) -> timer.cancel(false));
        });
    }

    /// Never fails: a failure is a refusal.
    CompletableFuture<R> answer();

    /// Time is up. Blocks the request, unless it has its answer.
    void expire();
}
