package dev.xokepoint.audit.lookup;

import dev.xokepoint.audit.store.Commit;
import dev.xokepoint.audit.store.Keys;
import dev.xokepoint.proto.audit.v1.Record;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/// Finds records by their codes. It blocks.
public final class Lookup {
    private Lookup() {}

    public static Optional<Record> find(Connection database, String code) throws SQLException {
        return gather(database, Set.of(code)).record(code);
    }

    public static Records gather(Connection database, Set<String> codes) throws SQLException {
        var records = new Records(codes);
        read(database, codes, records::add);
        return records;
    }

    /// Gives `reader` every commit that may hold one of the codes, in order.
    public static void read(Connection database, Collection<String> codes, Consumer<Commit> reader)
            throws SQLException {
        // The planner takes many keys to match much, and would read the whole table.
        try (var settings = database.createStatement();
                var select = database.prepareStatement(
                        "select " + Commit.COLUMNS + " from commits where keys && ? order by committed_at, id")) {
            settings.execute(
                    "set local enable_seqscan = off; set local enable_indexscan = off; set local enable_bitmapscan = on");
            select.setObject(1, codes.stream().mapToLong(Keys::ofCode).toArray());
            select.setFetchSize(64);
            try (var rows = select.executeQuery()) {
                while (rows.next()) {
                    reader.accept(Commit.of(rows));
                }
            }
            settings.execute("reset enable_seqscan; reset enable_indexscan");
        }
    }
}
