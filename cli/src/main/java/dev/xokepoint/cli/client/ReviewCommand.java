package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.CommandException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "review",
        description = {
            "Read a server's tool definitions, and approve or reject them.",
            "With no flag, fetches them again and shows them. With one, decides on what was last fetched."
        })
public final class ReviewCommand extends ClientCommand {
    @Parameters(paramLabel = "SERVER", description = "The server's name.")
    String server = "";

    @Option(names = "--approve", split = ",", paramLabel = "TOOL", description = "Put these tools in service.")
    List<String> approve = new ArrayList<>();

    @Option(names = "--approve-all", description = "Approve every tool that waits.")
    boolean approveAll;

    @Option(names = "--reject", split = ",", paramLabel = "TOOL", description = "Keep these tools out of service.")
    List<String> reject = new ArrayList<>();

    @Override
    public void run() {
        if (approveAll && !approve.isEmpty()) {
            throw new CommandException("Give --approve or --approve-all, not both.");
        }
        ObjectNode decision = AdminApi.body();
        approve.forEach(tool -> decision.withArrayProperty("approve").add(tool));
        reject.forEach(tool -> decision.withArrayProperty("reject").add(tool));
        if (approveAll) {
            decision.put("approveAll", true);
        }
        String route = "servers/" + AdminApi.segment(server);
        var view = new ReviewView(invocation());
        if (decision.isEmpty()) {
            show(api().post(route + "/discover", decision), view::definitions);
        } else {
            show(api().post(route + "/review", decision), view::summary);
        }
    }
}
