package dev.xokepoint.audit.store;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnsafeByteOperations;
import dev.xokepoint.proto.audit.v1.Entries;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;

/// A row of `commits`, as a reader needs it.
public record Commit(Place place, Entries entries) {
    public static final String COLUMNS = "committed_at, id, entries";

    /// The order of the trail.
    public record Place(Instant time, long id) implements Comparable<Place> {
        private static final Comparator<Place> ORDER =
                Comparator.comparing(Place::time).thenComparingLong(Place::id);

        @Override
        public int compareTo(Place other) {
            return ORDER.compare(this, other);
        }
    }

    /// A damaged row reads as empty, so that it hides no other. Verifying names it.
    public static Commit of(ResultSet row) throws SQLException {
        return Unread.of(row).read();
    }

    /// Takes a tenth of the memory of a commit that has been read.
    public record Unread(Place place, ByteString entries) {
        public static Unread of(ResultSet row) throws SQLException {
            return new Unread(
                    new Place(
                            row.getObject("committed_at", OffsetDateTime.class).toInstant(), row.getLong("id")),
                    UnsafeByteOperations.unsafeWrap(row.getBytes("entries")));
        }

        public Commit read() {
            return new Commit(place, parse(entries));
        }
    }

    public static Entries parse(ByteString entries) {
        try {
            return Entries.parseFrom(entries);
        } catch (InvalidProtocolBufferException damaged) {
            return Entries.getDefaultInstance();
        }
    }
}
