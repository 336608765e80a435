package dev.xokepoint.cli.client;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "suggest",
        description = "Write the least grants that cover an agent's would-deny calls. It changes nothing.")
public final class SuggestCommand extends ClientCommand {
    @Parameters(paramLabel = "AGENT", description = "An agent that has run in report-only.")
    String agent = "";

    @Option(names = "--since", paramLabel = "WHEN", converter = Times.Since.class, description = Times.SINCE_HELP)
    @Nullable
    Instant since;

    @Option(names = "--whole", description = "Write the whole configuration with those grants, for replay and apply.")
    boolean whole;

    @Override
    public void run() {
        JsonNode suggestion = api().get(AdminApi.route(
                "agents/" + AdminApi.segment(agent) + "/suggestion",
                since == null ? Map.of() : Map.of("since", since.toString())));
        show(suggestion, this::view);
    }

    private List<String> view(JsonNode suggestion) {
        String calls = "Would-deny calls of " + agent + ": " + text(suggestion, "calls") + ". ";
        tell(
                suggestion.path("steps").isEmpty()
                        ? calls + "There is no grant to add."
                        : calls + "Check each grant: it allows what the agent did, wanted or not.");
        return text(suggestion, whole ? "configuration" : "grants").lines().toList();
    }
}
