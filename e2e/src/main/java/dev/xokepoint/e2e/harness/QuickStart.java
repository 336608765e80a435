package dev.xokepoint.e2e.harness;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/// JVM options for the services under test. The tests start them some eighty times, and those starts would take a
/// quarter of the time: so there is no optimizing compiler, and classes come from an archive that one run leaves.
public final class QuickStart {
    private static final String QUICK = "-XX:TieredStopAtLevel=1 -Xlog:cds*=off";
    private static final Supplier<Path> ARCHIVE = Suppliers.memoize(QuickStart::archive);

    private QuickStart() {}

    public static String options() {
        // The launcher splits its options at spaces.
        return Launcher.root().toString().contains(" ") ? QUICK : QUICK + " -XX:SharedArchiveFile=" + ARCHIVE.get();
    }

    private static Path archive() {
        Path target = Launcher.root().resolve("cli/target");
        Path archive = target.resolve("services.jsa");
        try (var file = FileChannel.open(target.resolve("services.lock"), CREATE, WRITE);
                var _ = file.lock()) {
            if (archive.toFile().lastModified()
                    <= target.resolve("xokepoint.jar").toFile().lastModified()) {
                Path draft = target.resolve("services.draft");
                Instance.builder()
                        .demo()
                        .jvmOptions(QUICK, "-XX:ArchiveClassesAtExit=" + draft)
                        .start()
                        .close();
                Files.move(draft, archive, ATOMIC_MOVE);
            }
            return archive;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
