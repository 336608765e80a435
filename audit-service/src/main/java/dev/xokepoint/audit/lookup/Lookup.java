package dev.xokepoint.audit.lookup;

import dev.xokepoint.audit.store.Commit;
import dev.xokepoint.audit.store.Keys;
import dev.xokepoint.proto.audit.v1.Record;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Finds records by their codes. It blocks.
public final class Lookup {
    private Lookup() {}

    public static Optional<Record> find(Connection database, String code) throws SQLException {
        return gather(database, Set.of(code)).record(code);
    }

    static Records gather(Connection database, Set<String> codes) throws SQLException {
        List<Commit> commits = new ArrayList<>();
        // The planner takes many keys to match much, and would read the whole table.
        try (var settings = database.createStatement();
                var select = database.prepareStatement("select " + Commit.COLUMNS + " from commits where keys && ?")) {
            settings.execute("set local enable_seqscan = off; set local enable_bitmapscan = on");
            select.setObject(1, codes.stream().mapToLong(Keys::ofCode).toArray());
            try (var rows = select.executeQuery()) {
                while (rows.next()) {
                    commits.add(Commit.of(rows));
                }
            }
        }
        commits.sort(Comparator.comparing(Commit::place));
        return new Records(codes, commits);
    }
}
