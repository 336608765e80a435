package dev.xokepoint.cli.data;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.StartException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;

/// The folder that holds an instance's state, locked by this process.
public final class DataFolder implements AutoCloseable {
    public static final String ADMIN_TOKEN = "admin-token";

    public static final String METRICS_TOKEN = "metrics-token";
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    private final Path path;
    private final FileChannel lock;

    private DataFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    public static DataFolder lock(Path path) {
        try {
            Files.createDirectories(path);
            // A folder that already holds other things, such as a home folder, keeps its mode.
            try (var entries = Files.list(path)) {
                if (entries.findAny().isEmpty()) {
                    Files.setPosixFilePermissions(path, OWNER_ONLY);
                }
            }
            var lock = FileChannel.open(path.resolve("lock"), CREATE, WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new StartException("The data folder " + path
                        + " is in use by another Xokepoint: stop that one, or choose another folder with --data.");
            }
            for (String name : Set.of("logs", "secrets")) {
                Files.createDirectories(path.resolve(name), PosixFilePermissions.asFileAttribute(OWNER_ONLY));
            }
            return new DataFolder(path.toRealPath(), lock);
        } catch (IOException e) {
            throw new StartException(
                    "The data folder " + path + " is not a folder that you can write to: choose another with --data.",
                    e);
        }
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    public Optional<String> read(String name) throws IOException {
        Path file = resolve(name);
        return Files.exists(file) ? Optional.of(Files.readString(file).strip()) : Optional.empty();
    }

    /// Readers see the old text or the new, never a part. Only the owner can read it.
    public void write(String name, String text) throws IOException {
        Path draft = Files.createTempFile(path, ".draft", "");
        Files.writeString(draft, text + "\n", WRITE, SYNC);
        Path file = Files.move(draft, resolve(name), ATOMIC_MOVE);
        try (var parent = FileChannel.open(file.getParent())) {
            parent.force(true);
        }
    }

    /// The secret in this file, which is generated on first use.
    public synchronized String secret(String name) throws IOException {
        if (!Files.exists(resolve(name))) {
            write(name, Credentials.generate());
        }
        return read(name).orElseThrow();
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
