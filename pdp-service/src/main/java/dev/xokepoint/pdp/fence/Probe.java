package dev.xokepoint.pdp.fence;

import dev.xokepoint.kit.telemetry.Readiness;
import dev.xokepoint.pdp.policy.Policy;
import java.util.concurrent.CompletableFuture;

/// Asks nothing, so it is answered exactly when OpenFGA answers and this PDP holds the live snapshot.
public final class Probe implements Question<Boolean> {
    private final long deadline = System.nanoTime() + Readiness.PATIENCE.toNanos();

    @Override
    public CompletableFuture<Boolean> ask(Position position) {
        return CompletableFuture.completedFuture(true);
    }

    @Override
    public Needs needs(Boolean answer) {
        return Needs.SAME_FENCE;
    }

    @Override
    public boolean overtaken(Boolean answer, Policy before, Policy after) {
        return false;
    }

    @Override
    public boolean abandoned() {
        return System.nanoTime() - deadline >= 0;
    }
}
