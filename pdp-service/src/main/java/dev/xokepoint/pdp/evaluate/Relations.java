package dev.xokepoint.pdp.evaluate;

import dev.xokepoint.policy.relations.Relation;
import java.util.concurrent.CompletableFuture;

/// Where an evaluation asks about relations. A future fails if there is no answer: that is never false.
@FunctionalInterface
public interface Relations {
    CompletableFuture<Boolean> hold(Relation relation);
}
