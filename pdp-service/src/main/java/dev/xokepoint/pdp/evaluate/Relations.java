package dev.xokepoint.pdp.evaluate;

import dev.xokepoint.policy.relations.Relation;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/// Where an evaluation asks about relations. A future fails if there is no answer: that is never false.
@FunctionalInterface
public interface Relations {
    CompletableFuture<Boolean> hold(Relation relation);

    /// Those of a policy that is not published, each with its expiry.
    static Relations asOf(Instant now, Map<Relation, Instant> expiries) {
        return relation ->
                CompletableFuture.completedFuture(now.isBefore(expiries.getOrDefault(relation, Instant.MIN)));
    }
}
