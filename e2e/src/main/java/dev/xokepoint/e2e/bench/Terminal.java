package dev.xokepoint.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.cli.Main;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Launcher;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import picocli.CommandLine;

/// Times commands as a user runs them: through the launcher, in the folder around the data folder.
final class Terminal {
    private static final Map<String, String> UNTIMED =
            Map.of("serve", "It needs outside stores, and its start is a part of that of `up`");

    private static final int PATIENCE_MINUTES = 30;

    /// What a user does with a command that is running.
    interface Dialogue {
        void with(Process process, BufferedReader printed) throws Exception;
    }

    private final Instance instance;
    private final Sheet sheet;
    private final Set<String> lines = new HashSet<>();
    private String printed = "";

    Terminal(Instance instance, Sheet sheet) throws Exception {
        this.instance = instance;
        this.sheet = sheet;
        // The first command after a build also saves its classes for the next ones.
        run("whoami");
    }

    Path file(String name) {
        return instance.data().resolveSibling(name);
    }

    /// `line` is the arguments, with spaces between them. The command must succeed, and print `wanted`.
    void time(String line, String wanted) {
        time("`" + line + "`", line, wanted);
    }

    void time(String name, String line, String wanted) {
        sheet.time(name, 1, _ -> Sheet.expect(wanted, run(line)));
    }

    /// Until the dialogue is over.
    void timeDialogue(String name, String line, Dialogue dialogue) {
        sheet.time(name, 1, _ -> run(line, dialogue));
    }

    /// What the last command printed, warnings included.
    String printed() {
        return printed;
    }

    void timeSecondUp() {
        instance.stop();
        lines.add("up ");
        sheet.time("A second `up`, until it is ready", 1, _ -> instance.restart());
        Sheet.expect("agent0", instance.cli("export").ok());
    }

    private String run(String line) throws Exception {
        run(line, (process, output) -> {
            printed = output.readAllAsString();
            if (process.waitFor() != 0) {
                throw new IllegalStateException("It ended with " + process.exitValue() + ": " + printed);
            }
        });
        return printed;
    }

    private void run(String line, Dialogue dialogue) throws Exception {
        lines.add(line + " ");
        ProcessBuilder command = Launcher.command(List.of(line.split(" ", -1)))
                .directory(file("").toFile())
                .redirectErrorStream(true);
        command.environment().put("XOKEPOINT_DATA", instance.data().toString());
        command.environment().put("XDG_STATE_HOME", file("state").toString());
        Process process = command.start();
        var _ = process.onExit()
                .orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES)
                .exceptionally(_ -> process.destroyForcibly());
        try {
            process.getOutputStream().close();
            dialogue.with(process, process.inputReader(UTF_8));
        } finally {
            process.destroy();
        }
    }

    void requireEveryCommand() {
        commandsOf(Main.commands())
                .filter(command -> !UNTIMED.containsKey(command))
                .filter(command -> lines.stream().noneMatch(line -> line.startsWith(command + " ")))
                .forEach(command -> sheet.fail("`" + command + "` is not timed, and no reason is listed"));
    }

    private static Stream<String> commandsOf(CommandLine parent) {
        return parent.getSubcommands().entrySet().stream()
                .flatMap(sub -> Stream.concat(
                        sub.getValue().getCommand() instanceof Runnable ? Stream.of(sub.getKey()) : Stream.empty(),
                        commandsOf(sub.getValue()).map(rest -> sub.getKey() + " " + rest)));
    }
}
