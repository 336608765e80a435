package dev.xokepoint.e2e.bench;

import dev.xokepoint.audit.chain.Seals;
import dev.xokepoint.audit.commit.Upkeep;
import dev.xokepoint.audit.commit.Writer;
import dev.xokepoint.audit.store.Store;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.records.Micros;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/// Fills an instance's trail with [MadeUpCalls], by the audit service's own writer.
final class MadeUpTrail implements InstantSource {
    static final double REFUSED = 0.1;
    static final int CALLS_A_COMMIT = 32;

    /// They arrive at an even rate, until about now.
    private static final Duration HISTORY = Duration.ofDays(10);

    private final Instance instance;
    private final MadeUpCalls calls;
    private final AtomicLong clock = new AtomicLong(Micros.of(Instant.now().minus(HISTORY)));
    private final long stepMicros;
    private int filled;

    /// `records` is how many it will hold in the end.
    MadeUpTrail(Instance instance, int records, double refused) throws IOException, SQLException {
        this.instance = instance;
        calls = new MadeUpCalls(refused, Trail.number(instance, "select max(serial) from catalog.change"));
        stepMicros = HISTORY.toNanos() / 1000 / Math.ceilDiv(records, CALLS_A_COMMIT);
    }

    /// Of the latest commit.
    @Override
    public Instant instant() {
        return Micros.instant(clock.get());
    }

    void fillTo(int size, Consumer<Entries> onCommit) throws IOException {
        var seals = new Seals(Trail.key(instance));
        var database = Trail.database(instance);
        try (var store = new Store(database);
                var upkeep = new Upkeep(store, seals, this);
                var writer = Writer.start(database, seals, this, upkeep::wrote)) {
            var durable = CompletableFuture.completedFuture(true);
            for (; filled < size; filled += CALLS_A_COMMIT) {
                Entries entries = calls.commit(CALLS_A_COMMIT, clock.get() + stepMicros);
                durable.join();
                clock.addAndGet(stepMicros);
                durable = writer.write(entries, () -> false);
                onCommit.accept(entries);
            }
            durable.join();
        }
    }
}
