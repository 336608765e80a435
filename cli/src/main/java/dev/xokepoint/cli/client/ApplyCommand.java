package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.CommandException;
import java.io.Console;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "apply", description = "Make the policy equal to a file, after showing what would change.")
public final class ApplyCommand extends ClientCommand {
    @Mixin
    PolicyFiles files = new PolicyFiles();

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask. Required without a terminal.")
    boolean yes;

    @Option(names = "--overwrite", description = "Also undo changes made by other means since the last apply.")
    boolean overwrite;

    @Override
    public void run() {
        ObjectNode request = files.request(invocation());
        AdminApi api = api();
        JsonNode plan = api.post("plan", request);
        List<String> steps = steps(plan);
        steps.forEach(invocation().json() ? this::tell : this::say);
        List<String> conflicts = conflicts(plan);
        if (!conflicts.isEmpty() && !overwrite) {
            throw new CommandException(
                    "Nothing was applied: the file would undo changes made by other means. Add them to it, or pass"
                            + " --overwrite.",
                    conflicts);
        }
        if (!yes && !steps.isEmpty()) {
            warn(plan);
            confirm();
        }
        JsonNode result =
                api.post("apply", request.put("plan", text(plan, "plan")).put("overwrite", overwrite));
        show(
                result,
                _ -> List.of(
                        result.has("change")
                                ? "Applied as change " + text(result, "change") + "."
                                : "Nothing to change."));
    }

    private void confirm() {
        Console console = invocation()
                .console()
                .orElseThrow(() ->
                        new CommandException("Nothing was applied: there is no terminal to ask at, so pass --yes."));
        if (!String.valueOf(console.readLine("Apply these changes? [y/N] ")).matches("(?i)\\s*y(es)?\\s*")) {
            throw new CommandException("Nothing was applied.");
        }
    }

    static List<String> conflicts(JsonNode plan) {
        return plan.path("conflicts").valueStream().map(JsonNode::asString).toList();
    }
}
