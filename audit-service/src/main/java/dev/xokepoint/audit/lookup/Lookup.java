package dev.xokepoint.audit.lookup;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.audit.v1.Record;
import dev.xokepoint.records.ReferenceCode;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;

/// Finds records. It blocks.
public final class Lookup {
    private final DataSource pool;

    public Lookup(DataSource pool) {
        this.pool = pool;
    }

    public Optional<Record> find(ReferenceCode code) {
        var entries = Entries.newBuilder();
        // Materialized, or the planner may walk the whole table in order instead of using the keys.
        try (var connection = pool.getConnection();
                var select = connection.prepareStatement("""
                        with found as materialized (select id, entries from commits where keys @> ?)
                        select entries from found order by id""")) {
            select.setObject(1, new long[] {code.bits()});
            try (var rows = select.executeQuery()) {
                while (rows.next()) {
                    entries.mergeFrom(rows.getBytes(1));
                }
            }
        } catch (SQLException | InvalidProtocolBufferException e) {
            throw new IllegalStateException("Cannot read records", e);
        }
        return Records.assemble(code.toString(), entries.build());
    }
}
