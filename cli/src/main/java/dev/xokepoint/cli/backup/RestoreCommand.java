package dev.xokepoint.cli.backup;

import dev.xokepoint.cli.client.RestoreNotice;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.kit.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Fill an empty data folder or database from a backup. Calls are then blocked until you confirm.")
public final class RestoreCommand extends DatabaseCommand {
    @Parameters(paramLabel = "FILE", description = "The backup.")
    Path file = Path.of("");

    @Option(names = "--keys", paramLabel = "KEYFILE", description = "The keys that `backup` wrote. Required.")
    @Nullable
    Path keysFile;

    record Restored(Instant backedUp, List<MigrateCommand.Migration> schemas) {}

    @Override
    void onFolder(Path folder) throws IOException, SQLException {
        Keys keys = keys();
        Restored restored;
        try (var backup = BackupReader.open(file, keys);
                var draft = new NewFolder(folder)) {
            restored = inFolder(draft.path(), Map.of(), settings -> Load.run(settings, backup));
            draft.keep(keys, backup.manifest().files());
        }
        report(restored, "Start it with: " + invocation().command("up"));
    }

    @Override
    void onDatabase(Settings settings) throws IOException, SQLException {
        Keys keys = keys();
        keys.requireNoOthersIn(settings);
        if (settings.find("OPENFGA_URL").isEmpty()) {
            throw new CommandException(
                    Settings.PREFIX
                            + "OPENFGA_URL is not set. A restore must retire the old store there, so that no PDP decides by it.");
        }
        try (var backup = BackupReader.open(file, keys)) {
            report(Load.run(settings, backup), "Start the services with the keys in " + keysFile + ".");
        }
    }

    private Keys keys() {
        if (keysFile == null) {
            throw new CommandException(
                    "A restore needs the keys that were written with the backup: name their file with --keys.");
        }
        return Keys.read(keysFile, invocation());
    }

    private void report(Restored restored, String howToStart) {
        List<String> lines = new ArrayList<>();
        lines.add("Restored the backup of " + restored.backedUp() + ". People must sign in again.");
        restored.schemas().stream()
                .filter(schema -> schema.from() != schema.to())
                .forEach(schema -> lines.add(schema.words()));
        lines.addAll(List.of(howToStart, ""));
        lines.addAll(RestoreNotice.lines(invocation(), restored.backedUp().toString()));
        show(restored, lines);
    }
}
