package dev.xokepoint.cli.terminal;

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
        invocation().out().println(Visible.of(line));
    }
}
