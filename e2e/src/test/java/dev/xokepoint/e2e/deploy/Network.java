package dev.xokepoint.e2e.deploy;

import dev.xokepoint.cli.process.Child;
import dev.xokepoint.cli.process.Program;
import dev.xokepoint.cli.process.Supervisor;
import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Output;
import dev.xokepoint.e2e.harness.QuickStart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/// Runs containers as processes, each on a loopback address of its own, so that ports and host names stay as rendered.
///
/// These are all the changes to what was rendered:
/// - `0.0.0.0` becomes the container's address, and Java finds host names in a file.
/// - A mounted path becomes that of the file in a temporary folder.
/// - What the test gives as `elsewhere`: the ports of PostgreSQL and of the collector.
/// - The checkout's launcher, with [QuickStart]'s options, stands for the image's entry point.
final class Network implements AutoCloseable {
    private final String subnet = "127.%d.%d."
            .formatted(
                    ThreadLocalRandom.current().nextInt(1, 255),
                    ThreadLocalRandom.current().nextInt(255));
    private final Map<String, String> addresses = new HashMap<>();
    private final Map<String, String> hosts = new LinkedHashMap<>();
    private final Map<String, Child> running = new LinkedHashMap<>();
    private final Map<String, String> elsewhere;
    private final Path folder;
    private final Supervisor supervisor;

    Network(Path folder, Map<String, String> elsewhere) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.elsewhere = elsewhere;
        supervisor = new Supervisor(folder, System.err::println);
    }

    String address(String container) {
        return addresses.computeIfAbsent(container, _ -> subnet + (addresses.size() + 1));
    }

    void name(String host, String address) {
        hosts.put(host, address);
    }

    private String adapt(Container container, String text) {
        String adapted = container.mounted(text).replace("0.0.0.0", address(container.name()));
        for (var place : elsewhere.entrySet()) {
            adapted = adapted.replace(place.getKey(), place.getValue());
        }
        return adapted;
    }

    private Program program(Container container, ProcessBuilder base, Map<String, String> more) {
        var command = new ArrayList<>(base.command());
        container.arguments().forEach(argument -> command.add(adapt(container, argument)));
        var environment = new HashMap<>(more);
        container.environment().forEach((name, value) -> environment.put(name, adapt(container, value)));
        return new Program(container.name(), command, environment, "KILL");
    }

    Program program(Container container, Path binary) {
        return program(container, new ProcessBuilder(binary.toString()), Map.of());
    }

    Program xokepoint(Container container) throws IOException {
        return program(
                container,
                Launcher.command(List.of()),
                Map.of(
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "XOKEPOINT_BUILD",
                        "never",
                        "XOKEPOINT_JAVA_OPTS",
                        QuickStart.options() + " " + hostsOption("127.0.0.1")));
    }

    private String hostsOption(String localhost) throws IOException {
        Path file = folder.resolve("hosts-" + localhost);
        var lines = new ArrayList<>(List.of(localhost + " localhost"));
        hosts.forEach((host, address) -> lines.add(address + " " + host));
        return "-Djdk.net.hosts.file=" + (Files.exists(file) ? file : Files.write(file, lines));
    }

    void run(Program program) throws IOException {
        supervisor.run(program);
    }

    void start(Program program) throws IOException {
        running.put(program.name(), supervisor.start(program));
    }

    /// Repeats the probe until it passes, for a minute at most.
    void await(String container, List<String> curl) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        running.get(container).await(() -> {
            Thread.sleep(300);
            Output probe = curl(container, curl);
            if (probe.exitCode() != 0 && System.nanoTime() - deadline > 0) {
                throw new AssertionError(container + " is not ready: " + probe + "\n" + logs());
            }
            return probe.exitCode() == 0;
        });
    }

    /// `localhost` leads to the container, as it does inside it and through a published or forwarded port.
    Output curl(String container, List<String> arguments) {
        var command = new ArrayList<>(List.of("curl", "-sS", "--fail", "--noproxy", "*", "--max-time", "10"));
        command.addAll(List.of("--connect-to", "localhost::" + address(container) + ":"));
        hosts.forEach((host, address) -> command.addAll(List.of("--connect-to", host + "::" + address + ":")));
        command.addAll(arguments);
        return Tools.run(command);
    }

    /// A client command, for which `localhost` leads to the catalog.
    Output cli(Map<String, String> environment, String... arguments) throws IOException {
        ProcessBuilder command = Launcher.command(List.of(arguments));
        command.environment().putAll(environment);
        command.environment().put("XOKEPOINT_JAVA_OPTS", hostsOption(address("catalog")));
        return Output.of(command);
    }

    /// The program that a signal to the container would reach.
    String firstProcess(String container) {
        return ProcessHandle.of(running.get(container).pid())
                .flatMap(process -> process.info().command())
                .orElseThrow();
    }

    private String logs() throws IOException {
        var text = new StringBuilder();
        for (var child : running.entrySet()) {
            text.append("--- " + child.getKey() + "\n" + child.getValue().output());
        }
        return text.toString();
    }

    @Override
    public void close() {
        supervisor.stop(List.of());
    }
}
