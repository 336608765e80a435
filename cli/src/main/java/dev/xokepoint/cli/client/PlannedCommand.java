package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.CommandException;
import java.io.Console;
import java.util.List;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/// A command that shows its plan, asks, and then makes the change.
abstract class PlannedCommand extends ClientCommand {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask. Required without a terminal.")
    boolean yes;

    void showSteps(JsonNode plan) {
        if (invocation().json()) {
            steps(plan).forEach(this::tell);
        } else {
            sayAll(steps(plan));
        }
    }

    void confirm(JsonNode plan) {
        if (yes || plan.path("steps").isEmpty()) {
            return;
        }
        warn(plan);
        Console console = invocation()
                .console()
                .orElseThrow(() ->
                        new CommandException("Nothing was applied: there is no terminal to ask at, so pass --yes."));
        if (!String.valueOf(console.readLine("Apply these changes? [y/N] ")).matches("(?i)\\s*y(es)?\\s*")) {
            throw new CommandException("Nothing was applied.");
        }
    }

    void showApplied(JsonNode result) {
        String line = result.has("change") ? "Applied as change " + text(result, "change") + "." : "Nothing to change.";
        show(result, _ -> List.of(line));
    }
}
