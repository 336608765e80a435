package dev.xokepoint.audit.commit;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.xokepoint.kit.Words;
import java.sql.SQLException;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.slf4j.LoggerFactory;

/// Merges new keys into their index. They can be found before that too, but left to PostgreSQL, the merge
/// would fall on a commit that calls are waiting for.
public final class Indexer implements AutoCloseable {
    private static final int PERIOD_SECONDS = 2;

    private final DataSource pool;
    private final InstantSource clock;
    private final AtomicBoolean due = new AtomicBoolean();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("audit-indexer").daemon().factory());

    public Indexer(DataSource pool, InstantSource clock) {
        this.pool = pool;
        this.clock = clock;
    }

    public void wrote() {
        if (due.compareAndSet(false, true) && !timer.isShutdown()) {
            var _ = timer.schedule(this::merge, PERIOD_SECONDS, SECONDS);
        }
    }

    private void merge() {
        due.set(false);
        try (var connection = pool.getConnection();
                var merge = connection.prepareStatement("select gin_clean_pending_list(open_month(?))")) {
            merge.setObject(1, clock.instant().atOffset(ZoneOffset.UTC));
            merge.execute();
        } catch (SQLException e) {
            LoggerFactory.getLogger(Indexer.class).warn("Cannot merge the index of records: {}", Words.of(e));
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
