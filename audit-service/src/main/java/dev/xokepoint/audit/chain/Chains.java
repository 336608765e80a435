package dev.xokepoint.audit.chain;

import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import dev.xokepoint.records.Micros;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiConsumer;

/// Reads the commits as links, oldest first. It blocks, and needs a transaction.
final class Chains {
    static final Instant END_OF_TIME = Instant.parse("9999-01-01T00:00:00Z");

    private Chains() {}

    /// `reader` gets each link before a time, with the seal that is stored for it.
    static void read(Connection database, Instant before, BiConsumer<Link, ByteString> reader) throws SQLException {
        try (var select =
                database.prepareStatement("select * from commits where committed_at < ? order by committed_at, id")) {
            select.setObject(1, before.atOffset(ZoneOffset.UTC));
            select.setFetchSize(64);
            try (var row = select.executeQuery()) {
                while (row.next()) {
                    var keys = Arrays.stream((Object[]) row.getArray("keys").getArray())
                            .map(key -> key instanceof Long number ? number : Long.valueOf(0))
                            .toList();
                    reader.accept(
                            new Link(
                                    Objects.requireNonNull(row.getObject("writer", UUID.class)),
                                    row.getLong("number"),
                                    Micros.of(row.getObject("committed_at", OffsetDateTime.class)
                                            .toInstant()),
                                    ByteString.copyFrom(row.getBytes("previous")),
                                    Seals.keys(Longs.toArray(keys)),
                                    ByteString.copyFrom(row.getBytes("entries")),
                                    ByteString.copyFrom(row.getBytes("marks"))),
                            ByteString.copyFrom(row.getBytes("seal")));
                }
            }
        }
    }
}
