package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.Table;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "admin-token",
        description = "Give automation a revocable token for the admin API.",
        subcommands = {
            AdminTokenCommands.Create.class,
            AdminTokenCommands.Listing.class,
            AdminTokenCommands.Revoke.class
        })
public final class AdminTokenCommands {
    @Command(name = "create", description = "Print a new token, for XOKEPOINT_TOKEN. It is never shown again.")
    static final class Create extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "Its changes are recorded as those of local/token:NAME.")
        String name = "";

        @Option(names = "--role", required = true, paramLabel = "ROLE", description = "viewer, responder or admin.")
        String role = "";

        @Option(
                names = "--expires",
                paramLabel = "WHEN",
                converter = Times.Expiry.class,
                description = Times.EXPIRY_HELP)
        @Nullable
        Instant expires;

        @Override
        public void run() {
            var request = AdminApi.body().put("name", name).put("role", role);
            if (expires != null) {
                request.put("expires", expires.toString());
            }
            show(api().post("admin-tokens", request), made -> List.of(text(made, "token")));
        }
    }

    @Command(name = "list", description = "List the tokens' names, roles and expiries.")
    static final class Listing extends ClientCommand {
        @Override
        public void run() {
            JsonNode tokens = api().get("admin-tokens").path("tokens");
            var table = new Table().row("NAME", "ROLE", "EXPIRES");
            tokens.forEach(token -> table.row(
                    text(token, "name"),
                    text(token, "role"),
                    token.path("expires").asString("never")));
            showList(tokens, table, "There are no tokens.");
        }
    }

    @Command(name = "revoke", description = "End a token at once.")
    static final class Revoke extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "The token's name.")
        String name = "";

        @Override
        public void run() {
            showChange(api().post("admin-tokens/revoke", AdminApi.body().put("name", name)));
        }
    }
}
