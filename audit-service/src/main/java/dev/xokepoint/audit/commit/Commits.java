package dev.xokepoint.audit.commit;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/// Appends to the `commits` table, from one thread. It keeps a connection of its own, because a pool would
/// make calls wait for a database that refuses connections.
final class Commits implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final Duration TRUSTED_IDLE = Duration.ofMillis(500);

    private final DataSource database;
    private final InstantSource clock;
    private @Nullable Connection connection;
    private @Nullable YearMonth openMonth;
    private Instant lastUsed = Instant.EPOCH;

    Commits(DataSource database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /// After a failure the row may exist or not, and it is never sent again.
    void insert(long[] keys, byte[] entries) throws SQLException {
        OffsetDateTime now = clock.instant().atOffset(ZoneOffset.UTC);
        try (PreparedStatement insert =
                connect(now).prepareStatement("insert into commits (committed_at, keys, entries) values (?, ?, ?)")) {
            insert.setObject(1, now);
            insert.setObject(2, keys);
            insert.setBytes(3, entries);
            insert.executeUpdate();
            lastUsed = now.toInstant();
        } catch (SQLException e) {
            close();
            throw e;
        }
    }

    private Connection connect(OffsetDateTime now) throws SQLException {
        // The database may have restarted while nothing was written.
        if (connection != null && now.toInstant().isAfter(lastUsed.plus(TRUSTED_IDLE)) && !connection.isValid(1)) {
            close();
        }
        Connection open = connection;
        if (open == null) {
            open = database.getConnection();
            connection = open;
            open.setNetworkTimeout(Runnable::run, TIMEOUT_MILLIS);
        }
        if (!YearMonth.from(now).equals(openMonth)) {
            try (PreparedStatement partition = open.prepareStatement("select open_month(?)")) {
                partition.setObject(1, now);
                partition.execute();
            }
            openMonth = YearMonth.from(now);
        }
        return open;
    }

    @Override
    public void close() {
        Connection open = connection;
        connection = null;
        openMonth = null;
        if (open != null) {
            try {
                open.close();
            } catch (SQLException e) {
                LoggerFactory.getLogger(Commits.class).debug("The connection was already lost", e);
            }
        }
    }
}
