package dev.xokepoint.cli.stores;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/// Folders that are filled once, and exist either whole or not at all.
final class Cache {
    interface Filler {
        void fill(Path draft) throws IOException;
    }

    private Cache() {}

    /// Other instances may want the same folder at the same time.
    static Path shared(Path folder, Filler filler) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder.getParent());
            try (var lock = FileChannel.open(Path.of(folder + ".lock"), CREATE, WRITE)) {
                lock.lock();
                return once(folder, filler);
            }
        }
        return folder;
    }

    static Path once(Path folder, Filler filler) throws IOException {
        if (Files.isDirectory(folder)) {
            return folder;
        }
        String prefix = folder.getFileName() + ".draft";
        try (var abandoned = Files.newDirectoryStream(folder.getParent(), prefix + "*")) {
            for (Path draft : abandoned) {
                MoreFiles.deleteRecursively(draft, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
        Path draft = Files.createTempDirectory(folder.getParent(), prefix);
        filler.fill(draft);
        return Files.move(draft, folder, ATOMIC_MOVE);
    }

    static void untar(InputStream archive, Path folder) throws IOException {
        Process tar = new ProcessBuilder("tar", "-xof", "-", "-C", folder.toString())
                .redirectErrorStream(true)
                .start();
        try (archive;
                var pipe = tar.getOutputStream()) {
            archive.transferTo(pipe);
        }
        if (tar.onExit().join().exitValue() != 0) {
            throw new IOException("tar could not unpack into " + folder + ": "
                    + tar.inputReader().readLine());
        }
    }
}
