package dev.xokepoint.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Resources;
import com.google.common.primitives.Longs;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/// One run of a program, under `keeper.bash`, which ends it when this process ends.
public final class Child {
    private static final long MAX_LOG_BYTES = 10 << 20;

    private final String name;
    private final Path log;
    private final long logStart;
    private final Process keeper;
    private final long pid;

    Child(Program program, Path logs) throws IOException {
        name = program.name();
        log = logs.resolve(name + ".log");
        if (log.toFile().length() > MAX_LOG_BYTES) {
            Files.move(log, logs.resolve(name + ".log.1"), REPLACE_EXISTING);
        }
        logStart = log.toFile().length();
        String script = Resources.toString(Resources.getResource(Child.class, "keeper.bash"), UTF_8);
        var command = new ArrayList<>(List.of("bash", "-c", "eval \"$KEEPER\"", "keeper", program.stopSignal()));
        command.addAll(program.command());
        var builder = new ProcessBuilder(command).redirectError(Redirect.appendTo(log.toFile()));
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().putAll(program.environment());
        builder.environment().put("KEEPER", script);
        keeper = builder.start();
        Long reported = Longs.tryParse(String.valueOf(keeper.inputReader().readLine()));
        if (reported == null) {
            throw failure("did not start");
        }
        pid = reported;
    }

    public long pid() {
        return pid;
    }

    int awaitExit() {
        return keeper.onExit().join().exitValue();
    }

    /// Polls until `ready` holds, and fails with the child's last words if it ends first.
    public void await(Callable<Boolean> ready) throws Exception {
        while (!ready.call()) {
            if (keeper.waitFor(Duration.ofMillis(40))) {
                throw failure("did not start");
            }
        }
    }

    /// What this run has written so far.
    public String output() throws IOException {
        try (var in = Files.newInputStream(log)) {
            in.skipNBytes(logStart);
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    StartException failure(String what) throws IOException {
        List<String> lines = output().lines()
                .filter(line -> !line.isBlank() && !Character.isWhitespace(line.charAt(0)))
                .toList();
        String lastWords = lines.reversed().stream()
                .filter(line -> line.matches("(?i).*(fatal|panic|error|xokepoint):.*"))
                .findFirst()
                .orElse(lines.isEmpty() ? "it said nothing" : lines.getLast());
        return new StartException(name + " " + what + " (see " + log + "): "
                + Words.clip(lastWords.replaceFirst("^xokepoint: ", ""), 300));
    }

    /// Wakes the child and its own children, since a frozen process would hold up those that wait for it.
    void thaw() {
        String family = keeper.descendants().map(each -> "" + each.pid()).collect(joining(" ", "", "\n"));
        try {
            keeper.getOutputStream().write(family.getBytes(UTF_8));
            keeper.getOutputStream().flush();
        } catch (IOException _) {
            // It has already ended.
        }
    }

    CompletableFuture<?> terminate() {
        keeper.children().filter(child -> child.pid() == pid).forEach(ProcessHandle::destroy);
        return keeper.onExit();
    }

    /// The keeper asks the child to stop, and kills it if it does not.
    void stop() {
        List<ProcessHandle> family = keeper.descendants().toList();
        try {
            keeper.getOutputStream().close();
        } catch (IOException _) {
            // It has already ended.
        }
        keeper.onExit().completeOnTimeout(keeper, 10, TimeUnit.SECONDS).join();
        family.forEach(ProcessHandle::destroyForcibly);
        keeper.destroyForcibly();
    }
}
