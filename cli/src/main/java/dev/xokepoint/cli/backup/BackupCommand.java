package dev.xokepoint.cli.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.cli.demo.Demo;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.kit.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Save the policy, its history and every record, while calls go on.")
public final class BackupCommand extends DatabaseCommand {
    @Parameters(paramLabel = "FILE", description = "The backup, which must not exist yet.")
    Path file = Path.of("");

    @Option(
            names = "--keys",
            paramLabel = "KEYFILE",
            description = "Where the keys go. A file that already holds the same keys is kept. Default: FILE.keys.")
    @Nullable
    Path keysFile;

    record Saved(String file, String keys, Instant backedUp, long bytes) {}

    @Override
    void onFolder(Path folder) throws IOException, SQLException {
        requireInstance(folder);
        Map<String, String> files = new TreeMap<>();
        for (String name : Demo.FILES) {
            if (Files.exists(folder.resolve(name))) {
                files.put(name, Files.readString(folder.resolve(name)).strip());
            }
        }
        inFolder(folder, Keys.inFolder(folder).environment(), settings -> save(settings, files));
    }

    @Override
    void onDatabase(Settings settings) throws IOException, SQLException {
        save(settings, Map.of());
    }

    private Saved save(Settings settings, Map<String, String> files) throws IOException, SQLException {
        Keys keys = Keys.of(settings);
        Path keysPath = keysFile == null ? Path.of(file + ".keys") : keysFile;
        if (keysPath.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize())) {
            throw new CommandException("The keys need a file of their own.");
        }
        Instant backedUp;
        try (var backup = new NewFile(file);
                var newKeys = holds(keysPath, keys) ? null : new NewFile(keysPath)) {
            backedUp = Dump.write(settings, files, new BackupWriter(backup.out(), keys));
            if (newKeys != null) {
                newKeys.out().write(keys.text().getBytes(UTF_8));
                newKeys.keep();
            }
            backup.keep();
        }
        var saved = new Saved(file.toString(), keysPath.toString(), backedUp, Files.size(file));
        show(
                saved,
                List.of(
                        "Saved the policy and the records as of %s in %s (%,d bytes)."
                                .formatted(backedUp, file, saved.bytes()),
                        "The keys are in " + keysPath
                                + ". A restore needs them: keep them safe, and apart from the backup."));
        return saved;
    }

    private boolean holds(Path existing, Keys keys) {
        try {
            return Files.isRegularFile(existing)
                    && Keys.read(existing, invocation()).equals(keys);
        } catch (CommandException somethingElse) {
            return false;
        }
    }
}
