package dev.xokepoint.cli.client;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExitCodeGenerator;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "plan", description = "Show what apply would change, and change nothing.")
public final class PlanCommand extends ClientCommand implements IExitCodeGenerator {
    private static final int CHANGES = 2;

    @Mixin
    PolicyFiles files = new PolicyFiles();

    @Option(names = "--exit-code", description = "Exit with 2 if there are changes, 0 if none, and 1 on any failure.")
    boolean exitCode;

    private boolean changes;

    @Override
    public void run() {
        JsonNode plan = api().post("plan", files.request(invocation()));
        changes = !plan.path("steps").isEmpty();
        show(plan, this::view);
    }

    private List<String> view(JsonNode plan) {
        if (!changes) {
            return List.of("Nothing to change.");
        }
        var lines = new ArrayList<>(steps(plan));
        List<String> conflicts = ApplyCommand.conflicts(plan);
        if (!conflicts.isEmpty()) {
            lines.addAll(List.of("", "This would undo changes made by other means, so apply needs --overwrite:"));
            conflicts.forEach(conflict -> lines.add("  " + conflict));
        }
        return lines;
    }

    @Override
    public int getExitCode() {
        return exitCode && changes ? CHANGES : 0;
    }
}
