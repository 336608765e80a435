package dev.xokepoint.cli.backup;

import dev.xokepoint.database.Schema;
import dev.xokepoint.kit.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "migrate",
        description = "Bring the database's schemas to this release. Services also do as they start.")
public final class MigrateCommand extends DatabaseCommand {
    record Migration(String schema, int from, int to) {
        String words() {
            if (from == to) {
                return "The " + schema + " schema is up to date, at version " + to + ".";
            }
            return from == 0
                    ? "Made the " + schema + " schema, at version " + to + "."
                    : "Migrated the " + schema + " schema from version " + from + " to " + to + ".";
        }
    }

    @Override
    void onFolder(Path folder) throws IOException, SQLException {
        requireInstance(folder);
        inFolder(folder, Map.of(), settings -> {
            onDatabase(settings);
            return true;
        });
    }

    @Override
    void onDatabase(Settings settings) {
        List<Schema> schemas =
                Schema.OWNERS.stream().map(owner -> new Schema(settings, owner)).toList();
        // Neither is touched if one is from a newer release.
        List<Schema.Versions> before = schemas.stream().map(Schema::versions).toList();
        for (int i = 0; i < schemas.size(); i++) {
            schemas.get(i).migrate();
            var done = new Migration(
                    schemas.get(i).name(),
                    before.get(i).current(),
                    before.get(i).latest());
            show(done, List.of(done.words()));
        }
    }
}
