package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.CommandException;
import picocli.CommandLine.Command;

@Command(name = "export", description = "Print the policy as a configuration file: YAML, or JSON with --json.")
public final class ExportCommand extends ClientCommand {
    @Override
    public void run() {
        String format = invocation().json() ? "json" : "yaml";
        sayAll(text(api().get("export?format=" + format), "configuration")
                .lines()
                .toList());
        // Half a file is often a valid one, which would remove the rest when it is applied.
        if (invocation().out().checkError()) {
            throw new CommandException("The export could not be written in full.");
        }
    }
}
