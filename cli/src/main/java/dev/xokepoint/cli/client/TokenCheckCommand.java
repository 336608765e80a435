package dev.xokepoint.cli.client;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "check", description = "Say whom a token names at the gateway, or why it fails there.")
final class TokenCheckCommand extends ClientCommand {
    private static final Set<String> TIMES = Set.of("exp", "iat", "nbf");

    @Parameters(
            arity = "0..1",
            paramLabel = "TOKEN",
            description = "Default: standard input, which keeps it out of the shell's history.")
    String token = "-";

    @Option(names = "--server", paramLabel = "SERVER", description = "The server that it is meant for. Default: any.")
    @Nullable
    String server;

    @Override
    public void run() {
        if (token.equals("-") && invocation().console().isPresent()) {
            tell("Paste the token, then press Enter and Ctrl-D.");
        }
        String pasted = token.equals("-") ? PolicyFiles.read("-", invocation()) : token;
        var request = AdminApi.body()
                .put("token", pasted.replaceFirst("(?is)^.*?\\bbearer\\s", "").replaceAll("[\\s\"'\uFEFF]", ""));
        JsonNode checked = api().post("tokens/check", server == null ? request : request.put("server", server));
        show(checked, TokenCheckCommand::view);
        if (!checked.path("valid").asBoolean(false)) {
            throw new CommandException(
                    "The token fails (" + text(checked, "reason") + "). " + text(checked, "detail") + ".");
        }
    }

    private static List<String> view(JsonNode checked) {
        List<String> lines = new ArrayList<>();
        if (checked.has("identity")) {
            JsonNode identity = checked.path("identity");
            lines.add(checked.path("valid").asBoolean(false) ? "The token is valid." : "Its signature is good.");
            lines.addAll(new Table()
                    .row("Subject", text(identity, "subject"))
                    .row("Groups", words(identity.path("groups")))
                    .row("Agent", text(identity, "agent"))
                    .row("Servers", words(checked.path("servers")))
                    .lines());
        }
        for (String part : List.of("header", "claims")) {
            if (!checked.path(part).isEmpty()) {
                var table = new Table();
                checked.path(part).forEachEntry((name, value) -> table.row(name, value(name, value)));
                lines.add("Its " + part + ":");
                lines.addAll(table.lines());
            }
        }
        return lines;
    }

    private static String value(String name, JsonNode value) {
        return TIMES.contains(name) && value.canConvertToInt()
                ? value + " (" + Instant.ofEpochSecond(value.asLong()) + ")"
                : value.toString();
    }

    private static String words(JsonNode list) {
        return list.isEmpty()
                ? "none"
                : list.valueStream().map(JsonNode::asString).collect(joining(", "));
    }
}
