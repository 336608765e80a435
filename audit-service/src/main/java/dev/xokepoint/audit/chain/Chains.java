package dev.xokepoint.audit.chain;

import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import dev.xokepoint.proto.audit.v1.Checkpoint;
import dev.xokepoint.records.Micros;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiConsumer;

/// Reads the commits as links, oldest first. It blocks, and needs a transaction.
final class Chains {
    private Chains() {}

    /// `reader` gets each link between two times, with the seal that is stored for it. `MIN` and `MAX` are no bound.
    static void read(Connection database, OffsetDateTime from, OffsetDateTime to, BiConsumer<Link, ByteString> reader)
            throws SQLException {
        try (var select = database.prepareStatement(
                "select * from commits where committed_at between ? and ? order by committed_at, id")) {
            select.setObject(1, from);
            select.setObject(2, to);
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

    /// For each writer, where its last commit between two times stands. One whose seal does not fit does not count.
    static Collection<Checkpoint.Builder> ends(Connection database, Seals seals, OffsetDateTime from, OffsetDateTime to)
            throws SQLException {
        Map<UUID, Checkpoint.Builder> last = new HashMap<>();
        read(database, from, to, (link, seal) -> {
            if (seals.of(link).equals(seal)) {
                last.put(link.writer(), Checkpoints.at(link, seal));
            }
        });
        return last.values();
    }
}
