package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/// The benchmark's view of an instance's PostgreSQL. It keeps to one backend, whose CPU can then be left out.
final class Ledger implements Closeable {
    private static final Duration PAUSE = Duration.ofMillis(50);

    /// The last commit is counted and signed for, no change awaits its record, and nothing runs, such as the merge of
    /// the index that follows a checkpoint.
    private static final String AT_REST = """
            select (not exists (
                    select from (select id, writer, number from audit.commits order by id desc limit 1) last
                    where id > (select reached from audit.bookmarks where reader = 'tally')
                        or not exists (
                            select from audit.checkpoints where writer = last.writer and number >= last.number))
                and not exists (select from catalog.outbox)
                and not exists (
                    select from pg_stat_activity where pid <> pg_backend_pid() and state = 'active'
                        and usename = current_user and wait_event_type is distinct from 'Client'))::int""";

    private final Instance instance;
    private final Connection connection;
    private final long backend;

    Ledger(Instance instance) throws IOException, SQLException {
        this.instance = instance;
        connection = Trail.connect(instance);
        backend = Trail.number(
                connection, "select pg_backend_pid(), set_config('max_parallel_workers_per_gather', '0', false)");
    }

    long ownCpuMicros() {
        return Cpu.micros(backend);
    }

    Trail fromNow() throws SQLException {
        return new Trail(instance, Trail.number(connection, "select coalesce(max(id), 0) from audit.commits"));
    }

    Trail.Counts count(Trail trail) throws IOException, SQLException {
        return trail.count(connection);
    }

    /// Returns once the work that the product puts off has ended.
    void awaitRest(Duration limit) throws SQLException, InterruptedException {
        // Four looks in a row span the gaps between its steps, and the time for which outcomes are gathered.
        for (long looks = 0, quiet = 0; quiet < 4; looks++) {
            if (looks > limit.dividedBy(PAUSE)) {
                throw new IllegalStateException("The deferred work does not end");
            }
            Thread.sleep(PAUSE);
            quiet = Trail.number(connection, AT_REST) == 1 ? quiet + 1 : 0;
        }
    }

    @Override
    public void close() throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
