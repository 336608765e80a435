package dev.xokepoint.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "server", description = "Register MCP servers.", subcommands = ServerCommands.Add.class)
public final class ServerCommands {
    @Command(name = "add", description = "Register a server and discover its tools. None is served until approved.")
    static final class Add extends ClientCommand {
        @Parameters(index = "0", paramLabel = "NAME", description = "Agents reach it at /mcp/NAME.")
        String name = "";

        @Parameters(index = "1", paramLabel = "URL", description = "The server's MCP endpoint.")
        String url = "";

        @Override
        public void run() {
            var review = api().post("servers", AdminApi.body().put("name", name).put("url", url));
            show(review, new ReviewView(invocation())::summary);
        }
    }
}
