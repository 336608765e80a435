package dev.xokepoint.pdp.fence;

import java.util.concurrent.CompletableFuture;

/// A request that is being answered.
public interface Pending<R> {
    /// Never fails: a failure is a refusal.
    CompletableFuture<R> answer();

    /// Time is up. Blocks the request, unless it has its answer.
    void expire();
}
