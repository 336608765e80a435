package dev.xokepoint.cli.client;

import static dev.xokepoint.cli.client.ClientCommand.text;
import static java.util.stream.Collectors.joining;

import java.util.List;
import tools.jackson.databind.JsonNode;

/// A record on one line.
final class RecordLines {
    private static final List<String> COLUMNS = List.of(
            "time",
            "referenceCode",
            "verdict",
            "reason",
            "outcome",
            "subject",
            "agent",
            "server",
            "tool",
            "resources",
            "recordedArguments",
            "detail",
            "traceId",
            "tokenId",
            "sourceAddress",
            "kind",
            "who",
            "means",
            "change",
            "steps",
            "gateway");

    static final String CSV_HEADER = String.join(",", COLUMNS);

    private RecordLines() {}

    static boolean isChange(JsonNode record) {
        return text(record, "kind").equals("change");
    }

    static String plain(JsonNode record) {
        return isChange(record) ? change(record) : call(record);
    }

    private static String change(JsonNode record) {
        JsonNode first = record.at("/steps/0");
        long more = record.path("stepsInAll").asLong() - 1;
        return "%.19sZ  %s  %-10s  %-20s  %s  %s %s %s%s"
                .formatted(
                        text(record, "time"),
                        text(record, "referenceCode"),
                        "change " + text(record, "change"),
                        text(record, "means"),
                        text(record, "who"),
                        text(first, "action"),
                        text(first, "kind"),
                        text(first, "name"),
                        more > 0 ? ", and " + more + " more" : "")
                .strip();
    }

    private static String call(JsonNode record) {
        String ending = record.has("reason") ? text(record, "reason") : text(record, "outcome");
        return "%.19sZ  %s  %-10s  %-20s  %s via %s  %s/%s"
                .formatted(
                        text(record, "time"),
                        text(record, "referenceCode"),
                        text(record, "verdict"),
                        ending,
                        orDash(text(record, "subject")),
                        orDash(text(record, "agent")),
                        text(record, "server"),
                        orDash(text(record, "tool")));
    }

    private static String orDash(String text) {
        return text.isEmpty() ? "-" : text;
    }

    static String csv(JsonNode record) {
        return COLUMNS.stream().map(column -> cell(text(record, column))).collect(joining(","));
    }

    /// A spreadsheet would run a cell that starts like a formula.
    private static String cell(String text) {
        String inert = text.matches("(?s)\\s*[=+@-].*") ? "'" + text : text;
        return inert.matches("[\\w./:-]*") ? inert : '"' + inert.replace("\"", "\"\"") + '"';
    }
}
