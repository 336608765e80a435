package dev.xokepoint.audit.commit;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.xokepoint.audit.chain.Checkpoints;
import dev.xokepoint.audit.chain.Seals;
import dev.xokepoint.audit.store.Store;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Checkpoint;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.LoggerFactory;

/// The work that no call waits for: checkpoints, and the index of keys.
public final class Upkeep implements AutoCloseable {
    private static final int PERIOD_SECONDS = 2;

    private final Store store;
    private final Seals seals;
    private final InstantSource clock;
    private final Map<String, Checkpoint> unsaved = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("audit-upkeep").daemon().factory());

    public Upkeep(Store store, Seals seals, InstantSource clock) {
        this.store = store;
        this.seals = seals;
        this.clock = clock;
        timer.execute(() -> attempt("sign for an earlier process", database -> {
            Checkpoints.recover(database, seals);
            return true;
        }));
        var _ = timer.scheduleWithFixedDelay(this::catchUp, PERIOD_SECONDS, PERIOD_SECONDS, SECONDS);
    }

    /// `head` is how far a writer's chain now reaches, not yet signed.
    public void wrote(Checkpoint head) {
        unsaved.put(head.getWriter(), head);
    }

    private void catchUp() {
        if (!unsaved.isEmpty()) {
            checkpoint();
            attempt("merge the index of records", this::mergeKeys);
        }
    }

    /// Signs for all that this instance has committed.
    public synchronized void checkpoint() {
        List<Checkpoint> heads = List.copyOf(unsaved.values());
        boolean saved = heads.isEmpty()
                || attempt("save a checkpoint", database -> {
                    for (Checkpoint head : heads) {
                        Checkpoints.save(database, seals.sign(head.toBuilder()));
                    }
                    return true;
                });
        if (saved) {
            heads.forEach(head -> unsaved.remove(head.getWriter(), head));
        }
    }

    /// New keys can be found before this too. But left to PostgreSQL, it would fall on a commit that calls wait for.
    private boolean mergeKeys(Connection database) throws SQLException {
        try (var merge = database.prepareStatement("select gin_clean_pending_list(open_month(?))")) {
            merge.setObject(1, clock.instant().atOffset(ZoneOffset.UTC));
            return merge.execute();
        }
    }

    private boolean attempt(String job, Store.Work<Boolean> work) {
        try {
            return store.transaction(work);
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(Upkeep.class).warn("Cannot {}: {}", job, Words.of(e));
            return false;
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
        checkpoint();
    }
}
