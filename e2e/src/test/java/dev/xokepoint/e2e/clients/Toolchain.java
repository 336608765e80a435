package dev.xokepoint.e2e.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/// A folder of `e2e/clients`, whose pinned packages are installed and built once for a run of the tests.
public final class Toolchain {
    public static final Toolchain NODE = new Toolchain(
            "node",
            List.of("npm", "--version"),
            "npm ci --ignore-scripts --no-audit --no-fund --prefer-offline && npm run build");
    static final Toolchain PYTHON = new Toolchain(
            "python",
            List.of("python3", "-c", "import sys, ensurepip; assert sys.version_info >= (3, 11)"),
            "python3 -m venv target && target/bin/pip install --quiet --requirement requirements.txt");
    static final Toolchain GO =
            new Toolchain("go", List.of("go", "list", "-m"), "go build -buildvcs=false -o target/client");

    private final String folder;
    private final String[] probe;
    private final String setUp;
    private boolean ready;

    private Toolchain(String folder, List<String> probe, String setUp) {
        this.folder = folder;
        this.probe = probe.toArray(String[]::new);
        this.setUp = setUp;
    }

    /// To be run in the toolchain's folder.
    public ProcessBuilder command(String... command) {
        if (!ready) {
            require(in(probe));
            setUpOnce();
            ready = true;
        }
        return in(command);
    }

    /// Tests run in several JVMs, and one must not install over what another is using.
    private void setUpOnce() {
        Path stamp = Launcher.root().resolve("e2e/target/" + folder + ".installed");
        byte[] run = System.getProperty("test.run", "" + ProcessHandle.current().pid())
                .getBytes(UTF_8);
        try (var file = FileChannel.open(stamp, CREATE, READ, WRITE);
                var _ = file.lock()) {
            if (!Arrays.equals(Channels.newInputStream(file).readAllBytes(), run)) {
                Output.of(in("sh", "-c", setUp)).ok();
                file.truncate(0).write(ByteBuffer.wrap(run));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// The browser's path.
    public static String chromium() {
        var search = new ProcessBuilder("sh", "-c", "command -v chromium");
        require(search);
        return Output.of(search).ok();
    }

    /// Skips the test unless the probe succeeds. In CI nothing may be skipped, so there the test fails.
    public static void require(ProcessBuilder probe) {
        String problem = "A toolchain is missing or too old, since this fails: " + String.join(" ", probe.command());
        boolean present = succeeds(probe);
        if (!present && "true".equals(System.getenv("CI"))) {
            throw new IllegalStateException(problem);
        }
        assumeTrue(present, problem);
    }

    private static boolean succeeds(ProcessBuilder probe) {
        try {
            return Output.of(probe).exitCode() == 0;
        } catch (UncheckedIOException e) {
            return false;
        }
    }

    private ProcessBuilder in(String... command) {
        return new ProcessBuilder(command)
                .directory(Launcher.root().resolve("e2e/clients/" + folder).toFile());
    }
}
