package dev.xokepoint.e2e.records;

import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Output;
import dev.xokepoint.e2e.harness.QuickStart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/// Runs a stopped instance again, with PostgreSQL's folder on a small tmpfs in a mount namespace of its own.
final class SmallDisk implements AutoCloseable {
    private static final List<String> UNSHARE = List.of("unshare", "--user", "--map-root-user", "--mount");
    private static final String MOUNT = """
            mv "$0" "$0.old" && mkdir "$0" && mount -t tmpfs -o size=256m,mode=700 small "$0" && cp -a "$0.old/." "$0" && exec "$@"
            """;

    private final Process up;
    private final Path data;

    SmallDisk(Instance stopped) throws IOException {
        Path terminal = stopped.data().resolveSibling("small-disk.log");
        var command =
                Launcher.command(List.of("up", "--data", stopped.data().toString(), "--port=0", "--admin-port=0"));
        command.command()
                .addAll(
                        0,
                        List.of(
                                "sh",
                                "-c",
                                MOUNT,
                                stopped.data().resolve("postgres").toString()));
        command.command().addAll(0, UNSHARE);
        command.environment().put("XOKEPOINT_JAVA_OPTS", QuickStart.options());
        up = command.redirectErrorStream(true).redirectOutput(terminal.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(up::destroy));
        data = Path.of("/proc/" + up.pid() + "/root" + stopped.data());
        await().atMost(Duration.ofSeconds(90))
                .until(() -> Files.readString(terminal).contains("Xokepoint is ready"));
    }

    static boolean isPossible() {
        return Output.of(new ProcessBuilder("sh", "-c", String.join(" ", UNSHARE) + " true"))
                        .exitCode()
                == 0;
    }

    /// The data folder as the instance sees it.
    Path data() {
        return data;
    }

    void fill() {
        Output.of(new ProcessBuilder("dd", "if=/dev/zero", "of=" + ballast(), "bs=1M", "count=256"));
    }

    void free() throws IOException {
        Files.delete(ballast());
    }

    private Path ballast() {
        return data.resolve("postgres/ballast");
    }

    @Override
    public void close() {
        up.destroy();
        up.onExit().orTimeout(1, TimeUnit.MINUTES).join();
    }
}
