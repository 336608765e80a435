package dev.xokepoint.e2e.harness;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.xokepoint.cli.Main;
import dev.xokepoint.cli.data.DataFolder;
import dev.xokepoint.cli.data.RuntimeFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/// `./xokepoint up` as a real process, on a temporary data folder and free ports.
public final class Instance implements AutoCloseable {
    /// Long enough for a first start that has to compile OpenFGA.
    private static final Duration START_LIMIT = Duration.ofMinutes(10);

    public static final class Builder {
        private final List<String> options = new ArrayList<>();
        private final Map<String, String> environment = new HashMap<>();

        private Builder() {}

        public Builder split() {
            options.add("--split");
            return this;
        }

        public Builder demo() {
            options.add("--demo");
            return this;
        }

        public Builder environment(String name, String value) {
            environment.put(name, value);
            return this;
        }

        /// Replaces the default, which is [QuickStart].
        /// With no arguments, the JVM runs as it does for users.
        public Builder jvmOptions(String... jvmOptions) {
            return environment("XOKEPOINT_JAVA_OPTS", String.join(" ", jvmOptions));
        }

        /// Returns once the instance is ready.
        public Instance start() {
            environment.computeIfAbsent("XOKEPOINT_JAVA_OPTS", _ -> QuickStart.options());
            return unchecked(() -> new Instance(this));
        }
    }

    private final Builder settings;
    private final Path folder;
    private Process process;

    private Instance(Builder settings) throws IOException, InterruptedException {
        this.settings = settings;
        folder = Files.createTempDirectory("xokepoint-");
        process = launch();
    }

    public static Builder builder() {
        return new Builder();
    }

    private Process launch() throws IOException, InterruptedException {
        var arguments = new ArrayList<>(List.of("up", "--data", data().toString(), "--port=0", "--admin-port=0"));
        arguments.addAll(settings.options);
        ProcessBuilder command = Launcher.command(arguments)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("terminal.log").toFile());
        command.environment().putAll(settings.environment);
        // A build that runs in the background ignores SIGINT, and its children would inherit that.
        command.command().addAll(0, List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV", "--"));
        Process started = command.start();
        Runtime.getRuntime().addShutdownHook(new Thread(started::destroy));
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        while (!terminal().contains("Xokepoint is ready")) {
            if (started.waitFor(Duration.ofMillis(25)) || System.nanoTime() - deadline > 0) {
                started.destroy();
                throw new IllegalStateException("Xokepoint did not start.\n" + logs());
            }
        }
        return started;
    }

    /// Starts again on the same data folder, and on new ports, after [#stop] or a kill.
    public void restart() {
        stop();
        process = unchecked(this::launch);
    }

    public Path data() {
        return folder.resolve("data");
    }

    /// The supervisor.
    public ProcessHandle process() {
        return process.toHandle();
    }

    /// Read afresh, since it changes when a child restarts.
    public RuntimeFile runtime() {
        return unchecked(() -> RuntimeFile.read(data()));
    }

    public long pid(String name) {
        return Objects.requireNonNull(runtime().pids().get(name), name);
    }

    public URI mcpUrl(String server) {
        return URI.create(runtime().gatewayUrl() + "/mcp/" + server);
    }

    public String adminToken() {
        return secret(DataFolder.ADMIN_TOKEN);
    }

    public String metricsToken() {
        return secret(DataFolder.METRICS_TOKEN);
    }

    private String secret(String file) {
        return unchecked(() -> Files.readString(data().resolve(file)).strip());
    }

    /// Sends a signal such as `STOP`, `CONT` or `KILL` to a process of `runtime.json` and to its children.
    public void signal(String name, String signal) {
        ProcessHandle target = ProcessHandle.of(pid(name)).orElseThrow();
        signal(signal, Stream.concat(Stream.of(target), target.descendants()).toList());
    }

    /// A process that has just ended is no failure.
    public static void signal(String signal, List<ProcessHandle> processes) {
        var command = new ArrayList<>(List.of("sh", "-c", "kill -s \"$0\" \"$@\"", signal));
        processes.forEach(each -> command.add(Long.toString(each.pid())));
        Output.of(new ProcessBuilder(command));
    }

    /// Runs a client command against this instance, inside the calling JVM.
    public Output cli(String... arguments) {
        return cli(Map.of("XOKEPOINT_DATA", data().toString()), arguments);
    }

    public static Output cli(Map<String, String> environment, String... arguments) {
        var stdout = new StringWriter();
        var stderr = new StringWriter();
        int exitCode = Main.run(environment, new PrintWriter(stdout), new PrintWriter(stderr), arguments);
        return new Output(exitCode, stdout.toString(), stderr.toString());
    }

    /// What `up` has printed since it was last started.
    public String terminal() {
        return unchecked(() -> Files.readString(folder.resolve("terminal.log")));
    }

    /// The terminal and every log, each under its name.
    public String logs() {
        return unchecked(() -> {
            var text = new StringBuilder();
            try (Stream<Path> files =
                    Files.find(folder, 3, (file, _) -> file.toString().endsWith(".log"))) {
                for (Path log : files.sorted().toList()) {
                    text.append("--- ").append(log.getFileName()).append('\n').append(Files.readString(log));
                }
            }
            return text.toString();
        });
    }

    /// Sends SIGTERM and waits. The data folder stays.
    public void stop() {
        stop(process::destroy);
    }

    /// Sends SIGINT and waits.
    public void pressCtrlC() {
        stop(() -> signal("INT", List.of(process())));
    }

    private void stop(Runnable ask) {
        List<ProcessHandle> family = process.descendants().toList();
        ask.run();
        process.onExit().completeOnTimeout(process, 1, TimeUnit.MINUTES).join();
        if (process.isAlive()) {
            process.destroyForcibly();
            family.forEach(ProcessHandle::destroyForcibly);
            throw new IllegalStateException("Xokepoint did not stop.\n" + logs());
        }
    }

    @Override
    public void close() {
        stop();
        try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> T unchecked(Callable<T> action) {
        try {
            return action.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
