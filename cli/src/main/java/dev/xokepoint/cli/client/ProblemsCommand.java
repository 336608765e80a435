package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.Table;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "problems",
        description = "Group the refused, would-deny and failed calls by cause, most frequent first.")
final class ProblemsCommand extends ClientCommand {
    @Option(
            names = "--since",
            paramLabel = "WHEN",
            converter = Times.Since.class,
            defaultValue = "24h",
            description = Times.SINCE_HELP + " Default: 24h.")
    Instant since = Instant.EPOCH;

    @Option(names = "--agent", paramLabel = "AGENT", description = "Only this agent's.")
    @Nullable
    String agent;

    @Option(names = "--server", paramLabel = "SERVER", description = "Only this server's.")
    @Nullable
    String server;

    @Option(names = "--limit", paramLabel = "N", description = "At most this many causes. Default: ${DEFAULT-VALUE}.")
    int limit = 50;

    @Override
    public void run() {
        Map<String, String> query = new LinkedHashMap<>(Map.of("since", since.toString(), "limit", "" + limit));
        query.compute("agent", (_, _) -> agent);
        query.compute("server", (_, _) -> server);
        JsonNode answer = api().get(AdminApi.route("problems", query));
        JsonNode problems = answer.path("problems");
        showList(problems, table(problems), "No problems since %.19sZ.".formatted(since));
        long more = answer.path("problemsInAll").asLong() - problems.size();
        if (more > 0) {
            tell("There are " + more + " more causes.");
        }
    }

    private static Table table(JsonNode problems) {
        var table = new Table().row("CALLS", "VERDICT", "CAUSE", "AGENT", "SERVER", "TOOL", "LAST", "CODE");
        problems.forEach(problem -> table.row(
                text(problem, "calls"),
                text(problem, "verdict"),
                text(problem, "cause"),
                text(problem, "agent"),
                text(problem, "server"),
                text(problem, "tool"),
                "%.19sZ".formatted(text(problem, "last")),
                text(problem, "referenceCode")));
        return table;
    }
}
