package dev.xokepoint.cli.backup;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.audit.backup.TrailBackup;
import dev.xokepoint.catalog.backup.CatalogBackup;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.database.Connections;
import dev.xokepoint.database.Schema;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/// Reads both schemas in one snapshot, a row at a time. It holds up no call, and migrates nothing.
final class Dump {
    private static final String MIGRATIONS = "flyway_schema_history";

    private final Connection database;

    private Dump(Connection database) {
        this.database = database;
    }

    /// Returns a time up to which the backup has every change.
    static Instant write(Settings settings, Map<String, String> files, BackupWriter writer)
            throws IOException, SQLException {
        try (Connection database = Connections.to(settings, "backup").getConnection()) {
            var dump = new Dump(database);
            Instant backedUp = Instant.now().truncatedTo(ChronoUnit.SECONDS);
            dump.freeze();
            List<Manifest.Part> parts = new ArrayList<>();
            for (Role owner : Schema.OWNERS) {
                String name = owner.word();
                // This refuses a newer release's.
                new Schema(settings, owner).versions();
                parts.add(new Manifest.Part(name, dump.version(name), dump.tables(name), dump.sequences(name)));
            }
            database.setSchema(Role.CATALOG.word());
            CatalogBackup.requireKey(database, settings);
            database.setSchema(Role.AUDIT.word());
            TrailBackup.requireKey(database, settings);
            dump.copy(parts, writer.begin(new Manifest(backedUp, parts, TrailBackup.months(database), files)));
            return backedUp;
        }
    }

    /// The locks come before the snapshot, which would not keep a table from being dropped or rewritten.
    private void freeze() throws SQLException {
        List<String> locks = new ArrayList<>();
        for (Role owner : Schema.OWNERS) {
            List<Manifest.Table> tables = tables(owner.word());
            if (tables.isEmpty()) {
                throw new CommandException(
                        "The database has no " + owner.word()
                                + " schema, so there is nothing to back up. The catalog and the records must be in one database.");
            }
            locks.add(tables.stream().map(table -> table.in(owner.word())).collect(joining(", ")));
        }
        try (var sql = database.createStatement()) {
            sql.execute("set statement_timeout = 0; set idle_in_transaction_session_timeout = 0");
            database.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            database.setAutoCommit(false);
            sql.execute("lock table " + String.join(", ", locks) + " in access share mode");
        }
    }

    private int version(String schema) throws SQLException {
        try (var select = database.prepareStatement("select max(version::int) from " + schema + "." + MIGRATIONS);
                var row = select.executeQuery()) {
            row.next();
            return row.getInt(1);
        }
    }

    /// Those that refer to others come last, which is the order to fill them in.
    private List<Manifest.Table> tables(String schema) throws SQLException {
        List<Manifest.Table> tables = new ArrayList<>();
        try (var select = database.prepareStatement("""
                select relname, array(
                    select attname::text from pg_attribute
                    where attrelid = pg_class.oid and attnum > 0 and not attisdropped and attgenerated = '' order by attnum)
                from pg_class
                where relnamespace = to_regnamespace(?) and relkind in ('r', 'p') and not relispartition and relname <> ?
                order by exists (select from pg_constraint where conrelid = pg_class.oid and contype = 'f'), relname""")) {
            select.setString(1, schema);
            select.setString(2, MIGRATIONS);
            try (var rows = select.executeQuery()) {
                while (rows.next()) {
                    tables.add(new Manifest.Table(rows.getString(1), List.of((String[])
                            rows.getArray(2).getArray())));
                }
            }
        }
        return tables;
    }

    /// Sequences know no snapshot, so they are at or past every row of it.
    private Map<String, Long> sequences(String schema) throws SQLException {
        Map<String, Long> sequences = new TreeMap<>();
        try (var select = database.prepareStatement("""
                select relname, pg_sequence_last_value(oid) from pg_class
                where relnamespace = to_regnamespace(?) and relkind = 'S'""")) {
            select.setString(1, schema);
            try (var rows = select.executeQuery()) {
                while (rows.next()) {
                    if (rows.getObject(2) instanceof Long last) {
                        sequences.put(rows.getString(1), last);
                    }
                }
            }
        }
        return sequences;
    }

    private void copy(List<Manifest.Part> parts, BackupWriter.Tables out) throws IOException, SQLException {
        for (Manifest.Part part : parts) {
            for (Manifest.Table table : part.tables()) {
                CopyOut rows = database.unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyOut("copy (select %s from %s) to stdout (format binary)"
                                .formatted(table.columnList(), table.in(part.name())));
                for (byte[] row = rows.readFromCopy(); row != null; row = rows.readFromCopy()) {
                    out.add(row);
                }
                out.endTable();
            }
        }
        out.seal();
    }
}
