package dev.xokepoint.cli.client;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "delegate", description = "Let an agent act for a subject, or for a group.")
public final class DelegateCommand extends ClientCommand {
    @Option(names = "--agent", required = true, paramLabel = "AGENT", description = "The agent's name.")
    String agent = "";

    @ArgGroup(multiplicity = "1")
    Delegator delegator = new Delegator();

    @Option(names = "--expires", paramLabel = "WHEN", converter = Times.Expiry.class, description = Times.EXPIRY_HELP)
    @Nullable
    Instant expires;

    @Override
    public void run() {
        ObjectNode delegation = delegator.addTo(AdminApi.body().put("agent", agent));
        if (expires != null) {
            delegation.put("expires", expires.toString());
        }
        showChange(api().post("delegations", delegation));
    }
}
