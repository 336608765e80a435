package dev.xokepoint.cli.backup;

import dev.xokepoint.audit.backup.TrailBackup;
import dev.xokepoint.catalog.backup.CatalogBackup;
import dev.xokepoint.cli.backup.MigrateCommand.Migration;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.database.Connections;
import dev.xokepoint.database.Schema;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/// Fills an empty database from a backup. It works in draft schemas, which get their names in one transaction at the
/// end. So a service finds nothing, or all of it with the hold, however the command ends.
final class Load {
    private static final String DRAFT = "restoring_";

    private final Settings settings;
    private final Connection database;
    private final BackupReader backup;
    private final Manifest manifest;

    private Load(Settings settings, Connection database, BackupReader backup) {
        this.settings = settings;
        this.database = database;
        this.backup = backup;
        manifest = backup.manifest();
    }

    static RestoreCommand.Restored run(Settings settings, BackupReader backup) throws IOException, SQLException {
        try (Connection database =
                Connections.to(settings, DRAFT + Role.AUDIT.word()).getConnection()) {
            var load = new Load(settings, database, backup);
            load.claim();
            try (Drafts _ = load::dropDrafts) {
                return new RestoreCommand.Restored(load.manifest.backedUp(), load.restore());
            }
        }
    }

    private interface Drafts extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }

    private void claim() throws SQLException {
        execute("set statement_timeout = 0");
        if (!isTrue("select pg_try_advisory_lock(hashtext('xokepoint.restore'))")) {
            throw new CommandException("Another restore is filling this database.");
        }
        for (Role owner : Schema.OWNERS) {
            if (isTrue("select exists (select from pg_class where relnamespace = to_regnamespace('%s'))"
                    .formatted(owner.word()))) {
                throw new CommandException(
                        "The database is not empty: its " + owner.word()
                                + " schema has tables. Restore into a new database, before any service or `migrate` runs on it.");
            }
        }
        dropDrafts();
    }

    private List<Migration> restore() throws IOException, SQLException {
        List<Migration> migrations = new ArrayList<>();
        for (Manifest.Part part : manifest.schemas()) {
            int latest = draftOf(part).versions().latest();
            if (part.version() > latest) {
                throw draftOf(part).newer("The backup", part.version(), latest);
            }
            migrations.add(new Migration(part.name(), part.version(), latest));
        }
        manifest.schemas().forEach(part -> draftOf(part).migrateTo(part.version()));
        TrailBackup.open(database, manifest.months());
        for (Manifest.Part part : manifest.schemas()) {
            fill(part, DRAFT + part.name());
        }
        TrailBackup.open(database, manifest.months());
        manifest.schemas().forEach(part -> draftOf(part).migrate());
        CatalogBackup.hold(
                Connections.to(settings, DRAFT + Role.CATALOG.word()),
                settings,
                manifest.backedUp(),
                InstantSource.system());
        database.setAutoCommit(false);
        for (Role owner : Schema.OWNERS) {
            // The drop fails if a service has made its tables meanwhile.
            execute("drop schema if exists %1$s; alter schema %2$s%1$s rename to %1$s".formatted(owner.word(), DRAFT));
        }
        database.commit();
        return migrations;
    }

    private Schema draftOf(Manifest.Part part) {
        return new Schema(settings, Role.valueOf(part.name().toUpperCase(Locale.ROOT)), DRAFT + part.name());
    }

    private void fill(Manifest.Part part, String schema) throws IOException, SQLException {
        for (Manifest.Table table : part.tables()) {
            // A migration gives some tables their first rows.
            execute("delete from " + table.in(schema));
            CopyIn rows = database.unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("copy %s (%s) from stdin (format binary)".formatted(table.in(schema), table.columnList()));
            try {
                for (byte[] piece = backup.nextPiece(); piece.length > 0; piece = backup.nextPiece()) {
                    rows.writeToCopy(piece, 0, piece.length);
                }
            } catch (IOException e) {
                rows.cancelCopy();
                throw e;
            }
            rows.endCopy();
            execute("analyze " + table.in(schema));
        }
        try (var set = database.prepareStatement("select setval(?::regclass, ?)")) {
            for (var sequence : part.sequences().entrySet()) {
                set.setString(1, schema + "." + Manifest.quote(sequence.getKey()));
                set.setLong(2, sequence.getValue());
                set.execute();
            }
        }
    }

    private void dropDrafts() throws SQLException {
        if (!database.getAutoCommit()) {
            database.rollback();
            database.setAutoCommit(true);
        }
        for (Role owner : Schema.OWNERS) {
            execute("drop schema if exists " + DRAFT + owner.word() + " cascade");
        }
    }

    private void execute(String statement) throws SQLException {
        try (var sql = database.createStatement()) {
            sql.execute(statement);
        }
    }

    private boolean isTrue(String query) throws SQLException {
        try (var sql = database.createStatement();
                var row = sql.executeQuery(query)) {
            return row.next() && row.getBoolean(1);
        }
    }
}
