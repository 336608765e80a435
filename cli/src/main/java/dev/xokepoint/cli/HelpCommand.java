package dev.xokepoint.cli;

import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Subcommand;
import dev.xokepoint.kit.Typos;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/// Picocli's own would clash with the `--help` that every command inherits.
@Command(name = "help", description = "Show the help of a command.")
final class HelpCommand extends Subcommand {
    @Parameters(paramLabel = "COMMAND", description = "Such as: agent mode")
    List<String> command = new ArrayList<>();

    @Override
    public void run() {
        CommandLine found = root();
        for (String word : command) {
            Map<String, CommandLine> known = found.getSubcommands();
            found = known.get(word);
            if (found == null) {
                throw new CommandException(
                        "There is no command \"" + word + "\"." + Typos.nearest(word, known.keySet()));
            }
        }
        found.usage(invocation().out());
    }
}
