package dev.xokepoint.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "rollback",
        description = {
            "Make the policy what it was after change N, as a new change.",
            "It restores no approval, lifts no suspension and leaves secrets alone."
        })
public final class RollbackCommand extends PlannedCommand {
    @Parameters(paramLabel = "N", description = "The last change to keep, as `history` numbers it.")
    long change;

    @Override
    public void run() {
        AdminApi api = api();
        String route = "history/" + change + "/rollback";
        JsonNode plan = api.get(route);
        showSteps(plan);
        confirm(plan);
        showApplied(api.post(route, AdminApi.body().put("plan", text(plan, "plan"))));
    }
}
