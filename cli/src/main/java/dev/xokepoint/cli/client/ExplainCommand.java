package dev.xokepoint.cli.client;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Table;
import dev.xokepoint.records.PastedCode;
import dev.xokepoint.records.ReferenceCode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "explain",
        description = "Show a record: the path, the policy as it stood, and the change that would allow the call.")
public final class ExplainCommand extends ClientCommand {
    private static final int MAX_POLICY_LINES = 60;

    @Parameters(
            arity = "1..*",
            paramLabel = "CODE",
            description =
                    "A reference code such as XK-7H2M-9QRT-C4WD, or any text that holds one; - reads standard input.")
    List<String> words = List.of();

    @Override
    public void run() {
        // The rest of what was pasted may hold a token, so it is neither sent nor quoted.
        List<ReferenceCode> codes = PastedCode.findAll(
                words.equals(List.of("-")) ? PolicyFiles.read("-", invocation()) : String.join(" ", words));
        if (codes.isEmpty()) {
            throw new CommandException("That holds no reference code. One looks like XK-7H2M-9QRT-C4WD.");
        }
        AdminApi api = api();
        for (ReferenceCode code : codes) {
            if (!code.equals(codes.getFirst()) && !invocation().json()) {
                say("");
            }
            show(api.get("records/" + code), record -> RecordLines.isChange(record) ? change(record) : call(record));
        }
    }

    private static List<String> change(JsonNode record) {
        var lines = new ArrayList<>(steps(record));
        lines.addFirst(RecordLines.plain(record));
        long more = record.path("stepsInAll").asLong() - record.path("steps").size();
        if (more > 0) {
            lines.add("  and " + more + " more, which `history " + text(record, "change") + "` shows");
        }
        return lines;
    }

    private List<String> call(JsonNode record) {
        var lines = new ArrayList<String>();
        lines.add(String.join("  ", text(record, "referenceCode"), text(record, "verdict"), text(record, "reason"))
                .strip());
        if (!text(record, "detail").isEmpty()) {
            lines.add(text(record, "detail"));
        }
        paragraph(lines, facts(record));
        paragraph(lines, PathView.of(record));
        if (record.has("policy")) {
            paragraph(lines, policy(record.path("policy")));
            paragraph(
                    lines,
                    "Changed since:",
                    steps(record.at("/policy/changedSince").valueStream()));
        }
        paragraph(
                lines,
                "To allow it:",
                Stream.concat(
                                record.path("commands")
                                        .valueStream()
                                        .map(command -> invocation()
                                                .command(command.asString().replaceFirst("^xokepoint ", ""))),
                                record.path("advice").valueStream().map(JsonNode::asString))
                        .map(line -> "  " + line)
                        .toList());
        return lines;
    }

    private static void paragraph(List<String> lines, String heading, List<String> body) {
        if (!body.isEmpty()) {
            paragraph(lines, Stream.concat(Stream.of(heading), body.stream()).toList());
        }
    }

    private static void paragraph(List<String> lines, List<String> body) {
        if (!body.isEmpty()) {
            lines.add("");
            lines.addAll(body);
        }
    }

    private static List<String> policy(JsonNode policy) {
        List<String> all = text(policy, "configuration").lines().toList();
        var lines = new ArrayList<String>();
        lines.add("The policy then, as far as it bore on this call (change %s, by %s, %.19sZ):"
                .formatted(text(policy, "change"), text(policy, "who"), text(policy, "time")));
        all.stream().limit(MAX_POLICY_LINES).forEach(line -> lines.add("  " + line));
        if (all.size() > MAX_POLICY_LINES || all.isEmpty()) {
            lines.add(
                    all.isEmpty()
                            ? "  none"
                            : "  and " + (all.size() - MAX_POLICY_LINES) + " more lines, which --json shows");
        }
        return lines;
    }

    private static List<String> facts(JsonNode record) {
        var table = new Table();
        fact(table, "Time", text(record, "time"));
        fact(table, "Subject", text(record, "subject"));
        fact(
                table,
                "Agent",
                text(record, "agent") + (record.path("reportOnly").asBoolean(false) ? " (report-only)" : ""));
        fact(
                table,
                "Groups",
                record.path("groups").valueStream().map(JsonNode::asString).collect(joining(", ")));
        fact(table, "Server", text(record, "server"));
        fact(table, "Tool", text(record, "tool"));
        fact(table, "Arguments", text(record, "recordedArguments"));
        fact(table, "Outcome", text(record, "outcome") + took(record) + "  " + text(record, "outcomeDetail"));
        fact(table, "Too late", text(record, "overtaken"));
        fact(table, "Source", text(record, "sourceAddress"));
        fact(table, "Gateway", text(record, "gateway"));
        fact(table, "Trace", text(record, "traceId"));
        return table.lines();
    }

    private static String took(JsonNode record) {
        return record.has("outcomeMicros")
                ? " after "
                        + PathView.millis(record.path("outcomeMicros").asLong()).strip()
                : "";
    }

    private static void fact(Table table, String label, String value) {
        if (!value.isBlank()) {
            table.row(label, value);
        }
    }
}
