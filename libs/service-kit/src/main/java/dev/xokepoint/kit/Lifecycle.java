package dev.xokepoint.kit;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/// When a service's listeners take calls: from the end of its start until it drains.
public final class Lifecycle {
    private final List<Supplier<? extends CompletionStage<?>>> listeners = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> closedToCalls = new CompletableFuture<>();
    private volatile CompletionStage<?> started = CompletableFuture.completedFuture(true);

    /// Call it before the service makes its listeners.
    public void startsAt(CompletionStage<?> moment) {
        started = moment;
    }

    CompletionStage<?> started() {
        return started;
    }

    /// `listener` stops taking calls, and completes once those that it has are answered.
    public void onDrain(Supplier<? extends CompletionStage<?>> listener) {
        listeners.add(listener);
    }

    /// Completes when other services have turned to other instances: the moment to end streams that never would.
    public CompletableFuture<Boolean> closedToCalls() {
        return closedToCalls;
    }

    public CompletableFuture<?> drain() {
        return CompletableFuture.allOf(listeners.stream()
                .map(listener -> listener.get().toCompletableFuture())
                .toArray(CompletableFuture<?>[]::new));
    }
}
