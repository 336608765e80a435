package dev.xokepoint.audit.commit;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.xokepoint.audit.chain.Checkpoints;
import dev.xokepoint.audit.chain.Link;
import dev.xokepoint.audit.chain.Marks;
import dev.xokepoint.audit.chain.Seals;
import dev.xokepoint.proto.audit.v1.Checkpoint;
import dev.xokepoint.records.Micros;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.UUID;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/// Appends to the `commits` table, from one thread. It keeps a connection of its own, because a pool would
/// make calls wait for a database that refuses connections.
final class Commits implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final Duration TRUSTED_IDLE = Duration.ofMillis(500);

    private final DataSource database;
    private final Seals seals;
    private final InstantSource clock;
    private Checkpoint head = newChain();
    private @Nullable Connection connection;
    private @Nullable YearMonth openMonth;
    private Instant lastUsed = Instant.EPOCH;

    Commits(DataSource database, Seals seals, InstantSource clock) {
        this.seals = seals;
        this.database = database;
        this.clock = clock;
    }

    private static Checkpoint newChain() {
        return Checkpoint.newBuilder().setWriter(UUID.randomUUID().toString()).build();
    }

    /// Returns the chain's new head. After a failure the row may exist or not, so it is never sent again, and the
    /// next commit begins a new chain.
    Checkpoint insert(long[] keys, byte[] entries) throws SQLException {
        // A chain is read in order of time, even if the clock steps back.
        long micros = Math.max(Micros.of(clock.instant()), head.getTimeMicros());
        OffsetDateTime now = Micros.instant(micros).atOffset(ZoneOffset.UTC);
        ByteString content = UnsafeByteOperations.unsafeWrap(entries);
        var link = new Link(
                UUID.fromString(head.getWriter()),
                head.getNumber() + 1,
                micros,
                head.getSeal(),
                Seals.keys(keys),
                content,
                Marks.of(content));
        ByteString seal = seals.of(link);
        try (PreparedStatement insert =
                connect(now).prepareStatement("insert into commits values (default, ?, ?, ?, ?, ?, ?, ?, ?)")) {
            insert.setObject(1, now);
            insert.setObject(2, keys);
            insert.setBytes(3, entries);
            insert.setObject(4, link.writer());
            insert.setLong(5, link.number());
            insert.setBytes(6, link.previous().toByteArray());
            insert.setBytes(7, link.marks().toByteArray());
            insert.setBytes(8, seal.toByteArray());
            insert.executeUpdate();
        } catch (SQLException e) {
            head = newChain();
            close();
            throw e;
        }
        lastUsed = now.toInstant();
        head = Checkpoints.at(link, seal).build();
        return head;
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
