package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.Table;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "gateway",
        description = "Let another gateway ask the PDP, with a credential of its own.",
        subcommands = {GatewayCommands.Add.class, GatewayCommands.Listing.class, GatewayCommands.Remove.class})
public final class GatewayCommands {
    @Command(name = "add", description = "Print a new gateway's credential. It is never shown again.")
    static final class Add extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "The name that the records of its calls carry.")
        String name = "";

        @Override
        public void run() {
            show(api().post("gateways", AdminApi.body().put("name", name)), made -> List.of(text(made, "credential")));
        }
    }

    @Command(name = "list", description = "List the gateways' names.")
    static final class Listing extends ClientCommand {
        @Override
        public void run() {
            JsonNode gateways = api().get("gateways").path("gateways");
            var table = new Table().row("NAME");
            gateways.forEach(gateway -> table.row(text(gateway, "name")));
            showList(gateways, table, "There are no outside gateways.");
        }
    }

    @Command(name = "remove", description = "End a gateway's credential at once.")
    static final class Remove extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "The gateway's name.")
        String name = "";

        @Override
        public void run() {
            showChange(api().post("gateways/remove", AdminApi.body().put("name", name)));
        }
    }
}
