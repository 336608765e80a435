package dev.xokepoint.cli.terminal;

import dev.xokepoint.kit.Invisible;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(sortOptions = false, sortSynopsis = false)
public abstract class Subcommand implements Runnable {
    @Spec
    @Nullable
    CommandSpec spec;

    protected Invocation invocation() {
        return root().getCommand();
    }

    protected CommandLine root() {
        return Objects.requireNonNull(spec).root().commandLine();
    }

    /// Prints one line, whatever characters it holds.
    protected void say(String line) {
        sayAll(List.of(line));
    }

    /// Flushes once, since an export or a plan can have 100,000 lines.
    protected void sayAll(List<String> lines) {
        PrintWriter out = invocation().out();
        lines.forEach(line -> out.append(Invisible.spelled(line)).append(System.lineSeparator()));
        out.flush();
    }
}
