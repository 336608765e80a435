package dev.xokepoint.pdp.fence;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Maps;
import dev.xokepoint.pdp.evaluate.Relations;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.catalog.v1.Fence;
import dev.xokepoint.proto.catalog.v1.Succession;
import io.opentelemetry.api.trace.Span;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;

/// A fence that was seen in OpenFGA, the policy that it names, and the relations found true since.
///
/// The memory may hold an answer from a later state of the store, but a serial never returns, so nothing that starts
/// from here can then be confirmed. It ends with the position, unless the catalog says what the next one withdrew.
public final class Position implements Relations {
    private static final int REMEMBER_SECONDS = 10;
    private static final int MAX_REMEMBERED = 50_000;

    private final Fence fence;
    private final Policy policy;
    private final Store store;
    private final InstantSource clock;
    private final Cache<Relation, Instant> trueUntil = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_REMEMBERED)
            .build();

    Position(Fence fence, Policy policy, Store store, InstantSource clock) {
        this.fence = fence;
        this.policy = policy;
        this.store = store;
        this.clock = clock;
    }

    /// Copies, since an answer that is still on its way to `earlier` may be about a withdrawn relation.
    void succeed(Position earlier, Succession succession) {
        if (succession.getEarlierSerial() == earlier.fence.getSerial()
                && policy.snapshot()
                        .installation()
                        .equals(earlier.policy.snapshot().installation())) {
            trueUntil.putAll(Maps.filterValues(earlier.trueUntil.asMap(), clock.instant()::isBefore));
            for (var gone : succession.getWithdrawnList()) {
                trueUntil.invalidate(new Relation(gone.getUser(), gone.getRelation(), gone.getObject()));
            }
        }
    }

    public Fence fence() {
        return fence;
    }

    public Policy policy() {
        return policy;
    }

    /// The same relations, with the checks that they need shown under `span`.
    public Relations within(Span span) {
        return span.isRecording() ? relation -> hold(relation, store.within(span)) : this;
    }

    @Override
    public CompletableFuture<Boolean> hold(Relation relation) {
        return hold(relation, store);
    }

    private CompletableFuture<Boolean> hold(Relation relation, Store asked) {
        Instant now = clock.instant();
        Instant until = trueUntil.getIfPresent(relation);
        if (until != null && now.isBefore(until)) {
            return CompletableFuture.completedFuture(true);
        }
        // In whole seconds, so that calls that arrive together ask the same question.
        Instant horizon = now.truncatedTo(ChronoUnit.SECONDS).plusSeconds(REMEMBER_SECONDS);
        var installation = policy.snapshot().installation();
        return asked.check(installation, relation, horizon).thenCompose(lasts -> {
            if (lasts) {
                trueUntil.put(relation, horizon);
            }
            return lasts || !relation.mayExpire()
                    ? CompletableFuture.completedFuture(lasts)
                    : asked.check(installation, relation, clock.instant());
        });
    }
}
