package dev.xokepoint.cli;

import dev.xokepoint.cli.terminal.Subcommand;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/// Picocli's own would clash with the `--help` that every command inherits.
@Command(name = "help", description = "Show the help of a command.")
final class HelpCommand extends Subcommand {
    @Parameters(paramLabel = "COMMAND", description = "Such as: agent mode")
    List<String> command = new ArrayList<>();

    @Override
    public void run() {
        String[] arguments =
                Stream.concat(command.stream(), Stream.of("--help")).toArray(String[]::new);
        Main.run(invocation().environment(), invocation().out(), invocation().err(), arguments);
    }
}
