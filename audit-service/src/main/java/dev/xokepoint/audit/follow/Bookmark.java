package dev.xokepoint.audit.follow;

import dev.xokepoint.audit.store.Commit;
import dev.xokepoint.audit.store.Store;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/// A durable place in the trail, from which one instance at a time reads on. No commit is passed over.
public final class Bookmark {
    private static final int MAX_COMMITS = 1000;
    private static final int MAX_BYTES = 2 << 20;

    /// Every commit with an id above `after` and up to `through`, in that order.
    public record Stretch(String reader, long after, long through, List<Commit.Unread> commits) {
        /// Moves the bookmark past it. It fails if another instance already has.
        public boolean pass(Connection database) throws SQLException {
            try (var update =
                    database.prepareStatement("update bookmarks set reached = ? where reader = ? and reached = ?")) {
                update.setLong(1, through);
                update.setString(2, reader);
                update.setLong(3, after);
                if (update.executeUpdate() != 1) {
                    throw new SQLException("Another instance has read these commits");
                }
                return true;
            }
        }
    }

    private final Store store;
    private final String reader;

    public Bookmark(Store store, String reader) {
        this.store = store;
        this.reader = reader;
    }

    /// Gives `taker` the next stretch, unless there is none or another instance is reading. The same commits come
    /// again until it calls [Stretch#pass]. Returns whether more are waiting.
    public boolean readOn(Consumer<Stretch> taker) {
        // This transaction locks no table, so a slow taker holds nothing else up.
        return store.transaction(turn -> {
            if (number(turn, "select take_turn(?)::int") == 0) {
                return false;
            }
            long settled = store.transaction(
                    database -> number(database, "select settled(reached) from bookmarks where reader = ?"));
            if (settled == 0) {
                return false;
            }
            Stretch stretch = store.transaction(database -> read(database, settled));
            taker.accept(stretch);
            return stretch.through() < settled;
        });
    }

    private Stretch read(Connection database, long settled) throws SQLException {
        long after = number(database, "select reached from bookmarks where reader = ?");
        List<Commit.Unread> commits = new ArrayList<>();
        try (var select = database.prepareStatement("select " + Commit.COLUMNS
                + " from commits where id > ? and id <= ? order by id limit " + MAX_COMMITS)) {
            select.setLong(1, after);
            select.setLong(2, settled);
            select.setFetchSize(64);
            try (var rows = select.executeQuery()) {
                for (long bytes = 0; rows.next(); ) {
                    commits.add(Commit.Unread.of(rows));
                    bytes += commits.getLast().entries().size();
                    if (bytes > MAX_BYTES || commits.size() == MAX_COMMITS) {
                        return new Stretch(
                                reader, after, commits.getLast().place().id(), commits);
                    }
                }
            }
        }
        return new Stretch(reader, after, Math.max(after, settled), commits);
    }

    /// When the oldest commit that is still to be read was made.
    public Optional<Instant> oldestUnread(Connection database) throws SQLException {
        try (var select = database.prepareStatement(
                "select min(committed_at) from commits where id > (select reached from bookmarks where reader = ?)")) {
            select.setString(1, reader);
            try (var row = select.executeQuery()) {
                row.next();
                return Optional.ofNullable(row.getObject(1, OffsetDateTime.class))
                        .map(OffsetDateTime::toInstant);
            }
        }
    }

    private long number(Connection database, String sql) throws SQLException {
        try (var select = database.prepareStatement(sql)) {
            select.setString(1, reader);
            try (var row = select.executeQuery()) {
                row.next();
                return row.getLong(1);
            }
        }
    }
}
