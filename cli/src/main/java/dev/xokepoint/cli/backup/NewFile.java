package dev.xokepoint.cli.backup;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.xokepoint.cli.terminal.CommandException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/// A file that only its owner can read. It appears whole or not at all, and never in place of another.
final class NewFile implements AutoCloseable {
    private final Path file;
    private final Path folder;
    private final Path draft;
    private final FileOutputStream out;

    NewFile(Path file) throws IOException {
        this.file = file;
        if (Files.exists(file, NOFOLLOW_LINKS)) {
            throw exists();
        }
        folder = file.toAbsolutePath().resolveSibling("").normalize();
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new CommandException(folder + " is not a folder that you can write to.");
        }
        draft = Files.createTempFile(folder, ".xokepoint", ".draft");
        // For Ctrl-C.
        draft.toFile().deleteOnExit();
        out = new FileOutputStream(draft.toFile());
    }

    OutputStream out() {
        return out;
    }

    void keep() throws IOException {
        out.getFD().sync();
        try {
            Files.move(draft, file);
        } catch (FileAlreadyExistsException _) {
            throw exists();
        }
        sync(folder);
    }

    /// Makes the names in a folder outlast a power cut.
    static void sync(Path folder) throws IOException {
        try (var entries = FileChannel.open(folder)) {
            entries.force(true);
        }
    }

    private CommandException exists() {
        return new CommandException(file + " already exists, and is never overwritten: choose another name.");
    }

    @Override
    public void close() throws IOException {
        out.close();
        Files.deleteIfExists(draft);
    }
}
