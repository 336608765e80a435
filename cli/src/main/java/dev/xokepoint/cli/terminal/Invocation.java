package dev.xokepoint.cli.terminal;

import java.io.Console;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/// One run of `xokepoint`: its surroundings, and the options that every command takes.
public class Invocation {
    private final Map<String, String> environment;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Supplier<@Nullable Console> console;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "The data folder. Default: $XOKEPOINT_DATA, else ~/.local/share/xokepoint.")
    @Nullable
    Path data;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON, and lists as JSON Lines.")
    boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    protected Invocation(
            Map<String, String> environment, PrintWriter out, PrintWriter err, Supplier<@Nullable Console> console) {
        this.environment = environment;
        this.out = out;
        this.err = err;
        this.console = console;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    }

    public PrintWriter out() {
        return out;
    }

    public PrintWriter err() {
        return err;
    }

    /// Empty unless a person is at a terminal.
    public Optional<Console> console() {
        return Optional.ofNullable(console.get()).filter(Console::isTerminal);
    }

    public boolean json() {
        return json;
    }

    public boolean namesDataFolder() {
        return data != null;
    }

    public Path dataFolder() {
        return Optional.ofNullable(data)
                .or(() -> variable("XOKEPOINT_DATA").map(Path::of))
                .orElseGet(() -> userFolder("XDG_DATA_HOME", ".local/share"))
                .toAbsolutePath();
    }

    public Path cacheFolder() {
        return userFolder("XDG_CACHE_HOME", ".cache").toAbsolutePath();
    }

    public Path stateFolder() {
        return userFolder("XDG_STATE_HOME", ".local/state").toAbsolutePath();
    }

    private Path userFolder(String variable, String underHome) {
        String home = variable("HOME").orElse(System.getProperty("user.home"));
        return variable(variable).map(Path::of).orElse(Path.of(home, underHome)).resolve("xokepoint");
    }

    /// A command to paste into a shell, spelled as the user spelled this one and for the same data folder.
    public String command(String arguments) {
        String launcher = quote(System.getProperty("xokepoint.launcher", "xokepoint"));
        boolean chosen = namesDataFolder()
                || (variable("XOKEPOINT_DATA").isPresent()
                        && variable("XOKEPOINT_URL").isEmpty());
        return launcher + (chosen ? " --data " + quote(dataFolder().toString()) : "") + " " + arguments;
    }

    public static String quote(String word) {
        return word.matches("[\\w./:@=,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
