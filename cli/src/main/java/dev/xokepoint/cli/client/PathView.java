package dev.xokepoint.cli.client;

import static dev.xokepoint.cli.client.ClientCommand.text;

import dev.xokepoint.cli.terminal.Table;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/// Draws the `path` and `resources` of a decision as a tree.
public final class PathView {
    private PathView() {}

    public static List<String> of(JsonNode record) {
        var table = new Table();
        JsonNode steps = record.path("path");
        for (int index = 0; index < steps.size(); index++) {
            JsonNode step = steps.path(index);
            boolean last = index == steps.size() - 1;
            long micros = step.path("micros").asLong(0);
            table.row(
                    (last ? "└─ " : "├─ ") + mark(text(step, "result")) + " " + text(step, "step"),
                    text(step, "result").replace('_', ' '),
                    micros == 0 ? "" : millis(micros),
                    text(step, "detail"));
            if (text(step, "step").equals("resources")) {
                boolean judged = List.of("passed", "failed").contains(text(step, "result"));
                resources(table, last ? "   " : "│  ", record.path("resources"), judged);
            }
        }
        return table.lines();
    }

    static String millis(long micros) {
        return String.format(Locale.ROOT, "%7.2f ms", micros / 1000.0);
    }

    private static void resources(Table table, String trunk, JsonNode resources, boolean judged) {
        for (int index = 0; index < resources.size(); index++) {
            JsonNode resource = resources.path(index);
            String branch = index == resources.size() - 1 ? "└─ " : "├─ ";
            table.row(
                    trunk + branch + text(resource, "type") + " " + text(resource, "id"),
                    resource.path("granted").asBoolean(false) ? "granted" : judged ? "not granted" : "");
        }
    }

    private static String mark(String result) {
        return switch (result) {
            case "passed" -> "✓";
            case "failed" -> "✗";
            case "undecided" -> "?";
            default -> "·";
        };
    }
}
