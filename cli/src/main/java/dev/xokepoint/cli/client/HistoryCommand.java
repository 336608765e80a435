package dev.xokepoint.cli.client;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "history", description = "List the changes, newest first, or show the steps of one.")
public final class HistoryCommand extends ClientCommand {
    private static final int MAX_PAGE = 1_000;

    @Parameters(arity = "0..1", paramLabel = "N", description = "The change to show.")
    @Nullable
    Long change;

    @Option(names = "--limit", paramLabel = "COUNT", description = "How many to list. Default: ${DEFAULT-VALUE}.")
    int limit = 50;

    @Option(names = "--before", paramLabel = "N", description = "List only changes older than this one.")
    @Nullable
    Long before;

    @Override
    public void run() {
        if (change == null) {
            list();
        } else {
            show(api().get("history/" + change), HistoryCommand::detail);
        }
    }

    private void list() {
        if (limit < 1) {
            throw new CommandException("--limit must be at least 1.");
        }
        AdminApi api = api();
        var table = new Table().row("CHANGE", "WHEN", "WHO", "BY", "TOUCHED");
        Long next = before;
        int left = limit;
        do {
            JsonNode page =
                    api.get("history?limit=" + Math.min(left, MAX_PAGE) + (next == null ? "" : "&before=" + next));
            for (JsonNode entry : page.path("changes")) {
                left--;
                if (invocation().json()) {
                    say(entry.toString());
                } else {
                    table.row(text(entry, "change"), when(entry), text(entry, "who"), means(entry), touched(entry));
                }
            }
            next = page.has("next") ? page.path("next").asLong() : null;
        } while (next != null && left > 0);
        if (!invocation().json()) {
            table.lines().forEach(this::say);
            if (next != null) {
                tell("Older changes: " + invocation().command("history --before " + next));
            }
        }
    }

    private static List<String> detail(JsonNode change) {
        List<String> lines = new ArrayList<>(steps(change));
        if (lines.isEmpty()) {
            lines.add("  It changed no policy.");
        }
        lines.addFirst("Change " + text(change, "change") + ", " + when(change) + ", by " + text(change, "who") + ": "
                + means(change));
        return lines;
    }

    private static String when(JsonNode entry) {
        return Instant.parse(text(entry, "time"))
                .truncatedTo(ChronoUnit.SECONDS)
                .toString();
    }

    private static String means(JsonNode entry) {
        return text(entry, "means") + (entry.path("inForce").asBoolean() ? "" : " (not in force yet)");
    }

    private static String touched(JsonNode entry) {
        return entry.path("touched").properties().stream()
                .map(kind ->
                        kind.getValue() + " " + kind.getKey() + (kind.getValue().asInt() == 1 ? "" : "s"))
                .collect(joining(", "));
    }
}
