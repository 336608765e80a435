package dev.xokepoint.cli.backup;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.demo.Demo;
import dev.xokepoint.cli.stores.Postgres;
import dev.xokepoint.cli.terminal.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// A data folder that a restore fills. The work is done in a draft inside it, since the folder may be a mount point.
final class NewFolder implements AutoCloseable {
    private static final String DRAFT = ".restoring";

    /// What a file system, an interrupted restore or an `up` that could not start leaves in a folder.
    private static final Set<String> NOTHING = Set.of("lost+found", DRAFT, "lock", "logs");

    private final Path folder;
    private final boolean existed;
    private final List<Path> found;
    private final DataFolder data;
    private boolean kept;

    NewFolder(Path folder) throws IOException {
        this.folder = folder;
        existed = Files.isDirectory(folder);
        found = existed ? MoreFiles.listFiles(folder) : List.of();
        requireEmpty();
        data = DataFolder.lock(folder);
        delete(path());
    }

    private void requireEmpty() throws IOException {
        for (Path entry : found) {
            String name = entry.getFileName().toString();
            if (!NOTHING.contains(name)
                    && !(name.equals("secrets") && MoreFiles.listFiles(entry).isEmpty())) {
                throw new CommandException("The data folder " + folder + " is not empty: it holds " + name
                        + ". Restore into a new one with --data.");
            }
        }
    }

    Path path() {
        return data.resolve(DRAFT);
    }

    /// The database comes last, so `up` never finds it without its keys. The draft's PostgreSQL must have stopped.
    void keep(Keys keys, Map<String, String> files) throws IOException {
        Files.move(path().resolve("secrets"), data.resolve("secrets"), ATOMIC_MOVE);
        keys.writeTo(data);
        for (String name : Demo.FILES) {
            if (files.containsKey(name)) {
                data.write(name, files.get(name));
            }
        }
        Files.move(path().resolve(Postgres.NAME), data.resolve(Postgres.NAME), ATOMIC_MOVE);
        NewFile.sync(folder);
        kept = true;
    }

    @Override
    public void close() throws IOException {
        try (data) {
            delete(path());
            if (!kept) {
                for (String name : Set.of("lock", "logs", "secrets")) {
                    if (!found.contains(folder.resolve(name))) {
                        delete(folder.resolve(name));
                    }
                }
                if (!existed) {
                    folder.toFile().delete();
                }
            }
        }
    }

    private static void delete(Path path) throws IOException {
        if (Files.exists(path)) {
            MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
