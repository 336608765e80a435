package dev.xokepoint.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "agent",
        description = "Add, enable and disable agents, and set their mode.",
        subcommands = {
            AgentCommands.Add.class,
            AgentCommands.Enable.class,
            AgentCommands.Disable.class,
            AgentCommands.Mode.class
        })
public final class AgentCommands {
    abstract static class AgentCommand extends ClientCommand {
        @Parameters(index = "0", paramLabel = "AGENT", description = "The agent's name.")
        String name = "";

        void change(JsonNode fields) {
            showChange(api().send("PATCH", "agents/" + AdminApi.segment(name), fields));
        }
    }

    @Command(name = "add", description = "Register an agent. It can do nothing until it has a delegation.")
    static final class Add extends AgentCommand {
        @Option(names = "--mode", paramLabel = "MODE", description = "enforce (the default) or report-only.")
        String mode = "enforce";

        @Override
        public void run() {
            showChange(api().post("agents", AdminApi.body().put("name", name).put("mode", mode)));
        }
    }

    @Command(name = "enable", description = "Accept an agent's tokens again.")
    static final class Enable extends AgentCommand {
        @Override
        public void run() {
            change(AdminApi.body().put("enabled", true));
        }
    }

    @Command(name = "disable", description = "Refuse an agent's tokens, and keep its delegations and grants.")
    static final class Disable extends AgentCommand {
        @Override
        public void run() {
            change(AdminApi.body().put("enabled", false));
        }
    }

    @Command(name = "mode", description = "Hold an agent to its grants, or only record what they would deny.")
    static final class Mode extends AgentCommand {
        @Parameters(index = "1", paramLabel = "MODE", description = "enforce or report-only.")
        String mode = "";

        @Override
        public void run() {
            change(AdminApi.body().put("mode", mode));
        }
    }
}
