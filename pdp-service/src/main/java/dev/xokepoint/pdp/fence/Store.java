package dev.xokepoint.pdp.fence;

import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.catalog.v1.Fence;
import dev.xokepoint.proto.catalog.v1.Installation;
import io.opentelemetry.api.trace.Span;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/// The owned OpenFGA store. Each answer comes from a request that was sent after it was asked for, and
/// reflects every Write that had returned by then. A failed request is never repeated.
public interface Store {
    CompletableFuture<Fence> readFence(Installation installation);

    /// `at` is the time at which an expiry is judged.
    CompletableFuture<Boolean> check(Installation installation, Relation relation, Instant at);

    /// The same store, with the requests made through it shown under `span`.
    default Store within(Span span) {
        return this;
    }
}
