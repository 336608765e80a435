package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.CommandException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "apply", description = "Make the policy equal to a file, after showing what would change.")
public final class ApplyCommand extends PlannedCommand {
    @Mixin
    PolicyFiles files = new PolicyFiles();

    @Option(names = "--overwrite", description = "Also undo changes made by other means since the last apply.")
    boolean overwrite;

    @Override
    public void run() {
        ObjectNode request = files.request(invocation());
        AdminApi api = api();
        JsonNode plan = api.post("plan", request);
        showSteps(plan);
        List<String> conflicts = conflicts(plan);
        if (!conflicts.isEmpty() && !overwrite) {
            throw new CommandException(
                    "Nothing was applied: the file would undo changes made by other means. Add them to it, or pass"
                            + " --overwrite.",
                    conflicts);
        }
        confirm(plan);
        showApplied(api.post("apply", request.put("plan", text(plan, "plan")).put("overwrite", overwrite)));
    }

    static List<String> conflicts(JsonNode plan) {
        return plan.path("conflicts").valueStream().map(JsonNode::asString).toList();
    }
}
