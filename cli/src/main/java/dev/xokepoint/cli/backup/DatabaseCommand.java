package dev.xokepoint.cli.backup;

import dev.xokepoint.cli.stores.FolderDatabase;
import dev.xokepoint.cli.stores.Postgres;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Subcommand;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.Words;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A command that works on PostgreSQL itself: a data folder's, or the one that the settings name.
abstract class DatabaseCommand extends Subcommand {
    interface Work<T> {
        T with(Settings settings) throws IOException, SQLException;
    }

    abstract void onFolder(Path folder) throws IOException, SQLException;

    abstract void onDatabase(Settings settings) throws IOException, SQLException;

    /// `--data` wins over `XOKEPOINT_DATABASE_URL`, which wins over `XOKEPOINT_DATA`.
    @Override
    public final void run() {
        var settings = new Settings(invocation().environment());
        try {
            if (invocation().namesDataFolder()) {
                onFolder(invocation().dataFolder());
            } else if (settings.find("DATABASE_URL").isPresent()) {
                onDatabase(settings);
            } else if (settings.find("URL").isPresent()) {
                throw new CommandException("This command cannot work through XOKEPOINT_URL. Set XOKEPOINT_DATABASE_URL,"
                        + " or name a data folder with --data.");
            } else {
                onFolder(invocation().dataFolder());
            }
        } catch (NoSuchFileException e) {
            throw new CommandException(e.getFile() + " does not exist.", e);
        } catch (AccessDeniedException e) {
            throw new CommandException("You have no permission for " + e.getFile() + ".", e);
        } catch (IOException e) {
            throw new CommandException("A file cannot be read or written: " + Words.of(e), e);
        } catch (SQLException e) {
            // Its later lines may quote a row.
            throw new CommandException(
                    "PostgreSQL failed: "
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse(""),
                    e);
        }
    }

    /// Else a mistyped name would become a new, empty instance.
    static void requireInstance(Path folder) {
        if (!Files.isDirectory(folder.resolve(Postgres.NAME))) {
            throw new CommandException(folder + " is not the data folder of an instance: name one with --data.");
        }
    }

    /// `work` gets `variables`, and those that reach the folder's PostgreSQL.
    <T> T inFolder(Path folder, Map<String, String> variables, Work<T> work) throws IOException, SQLException {
        try (var database = FolderDatabase.open(folder, invocation().cacheFolder())) {
            var environment = new HashMap<>(variables);
            environment.putAll(database.environment());
            return work.with(new Settings(environment));
        }
    }

    void show(Object result, List<String> lines) {
        (invocation().json() ? List.of(Json.TRUSTED.mapper().writeValueAsString(result)) : lines).forEach(this::say);
    }
}
