package dev.xokepoint.e2e.clients;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Output;
import java.io.UncheckedIOException;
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
            Output.of(in("sh", "-c", setUp)).ok();
            ready = true;
        }
        return in(command);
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
