package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.CommandException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "revoke", description = "End a delegation or a grant, from the very next call.")
public final class RevokeCommand extends ClientCommand {
    @Option(names = "--agent", required = true, paramLabel = "AGENT", description = "The agent's name.")
    String agent = "";

    @ArgGroup
    @Nullable
    Delegator delegator;

    @Option(names = "--server", paramLabel = "SERVER", description = "The server of --tool.")
    @Nullable
    String server;

    @Option(names = "--tool", paramLabel = "TOOL", description = "End the grant for this tool.")
    @Nullable
    String tool;

    @Override
    public void run() {
        ObjectNode request = AdminApi.body().put("agent", agent);
        if (delegator != null && server == null && tool == null) {
            showChange(api().post("delegations/revoke", delegator.addTo(request)));
        } else if (delegator == null && server != null && tool != null) {
            showChange(api().post("grants/revoke", request.put("server", server).put("tool", tool)));
        } else {
            throw new CommandException(
                    "Give either --subject or --group, for a delegation, or --server and --tool, for a grant.");
        }
    }
}
