package dev.xokepoint.cli.stores;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.base.Throwables;
import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.process.Supervisor;
import dev.xokepoint.cli.up.Ports;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/// The PostgreSQL of a data folder, for the length of one command.
public final class FolderDatabase implements AutoCloseable {
    private interface Stop {
        void run() throws IOException;
    }

    private final Path folder;
    private final int port;
    private final Stop stop;

    private FolderDatabase(Path folder, int port, Stop stop) {
        this.folder = folder;
        this.port = port;
        this.stop = stop;
    }

    /// Joins the one that `up` runs. Otherwise it locks the folder and starts one.
    public static FolderDatabase open(Path folder, Path cache) throws IOException {
        if (isLocked(folder)) {
            int port = Postgres.portOfReady(folder)
                    .orElseThrow(() -> new StartException("The data folder " + folder
                            + " is in use, and its PostgreSQL is not ready. Try again in a moment."));
            return new FolderDatabase(folder, port, () -> {});
        }
        DataFolder data = DataFolder.lock(folder);
        var supervisor = new Supervisor(data.resolve("logs"), _ -> {});
        int port;
        try (var ports = new Ports(Duration.ZERO)) {
            port = ports.free();
        }
        var database = new FolderDatabase(folder, port, () -> {
            supervisor.stop(List.of(Postgres.NAME));
            data.close();
        });
        try {
            new Postgres(data, supervisor, port).start(cache);
            return database;
        } catch (Exception e) {
            database.close();
            Throwables.throwIfUnchecked(e);
            throw new StartException("Cannot start PostgreSQL: " + Words.of(e), e);
        }
    }

    private static boolean isLocked(Path folder) throws IOException {
        if (!Files.isDirectory(folder.resolve(Postgres.NAME))) {
            return false;
        }
        try (var lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
            return lock.tryLock() == null;
        }
    }

    /// The variables by which a service would reach it.
    public Map<String, String> environment() throws IOException {
        return Map.of(
                Settings.PREFIX + "DATABASE_URL",
                Postgres.jdbcUrl(port, Postgres.XOKEPOINT),
                Settings.PREFIX + "DATABASE_USER",
                Postgres.XOKEPOINT,
                Settings.PREFIX + "DATABASE_PASSWORD",
                Files.readString(folder.resolve(Postgres.passwordFile(Postgres.XOKEPOINT))));
    }

    @Override
    public void close() throws IOException {
        stop.run();
    }
}
