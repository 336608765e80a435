package dev.xokepoint.e2e.backup;

import dev.xokepoint.e2e.harness.Launcher;
import java.nio.file.Path;

/// The rows of an instance of release 0.1.0, with every kind of item and calls of each verdict.
final class Released {
    static final Path FOLDER = Launcher.root().resolve("e2e/src/test/releases/0.1.0");
    static final Path BACKUP = FOLDER.resolve("demo.backup");
    static final Path KEYS = FOLDER.resolve("test.keys");

    private Released() {}
}
