package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.Table;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "explain", description = "Show why a call was refused, and the change that would allow it.")
public final class ExplainCommand extends ClientCommand {
    private static final String COMMAND = "xokepoint ";

    @Parameters(paramLabel = "CODE", description = "The reference code of the refusal, such as XK-7H2M-9QRT-C4WD.")
    String code = "";

    @Override
    public void run() {
        show(api().get("records/" + AdminApi.segment(code.strip())), this::describe);
    }

    private List<String> describe(JsonNode record) {
        var lines = new ArrayList<String>();
        lines.add(String.join("  ", text(record, "referenceCode"), text(record, "verdict"), text(record, "reason"))
                .strip());
        if (!text(record, "detail").isEmpty()) {
            lines.add(text(record, "detail"));
        }
        lines.add("");
        lines.addAll(facts(record));
        lines.add("");
        lines.addAll(PathView.of(record));
        String fix = text(record, "fix");
        if (fix.startsWith(COMMAND)) {
            lines.addAll(List.of("", "To allow it:", "  " + invocation().command(fix.substring(COMMAND.length()))));
        } else if (!fix.isEmpty()) {
            lines.addAll(List.of("", fix));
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
        fact(table, "Server", text(record, "server"));
        fact(table, "Tool", text(record, "tool"));
        fact(table, "Arguments", text(record, "recordedArguments"));
        fact(table, "Outcome", text(record, "outcome") + "  " + text(record, "outcomeDetail"));
        fact(table, "Too late", text(record, "overtaken"));
        fact(table, "Source", text(record, "sourceAddress"));
        fact(table, "Trace", text(record, "traceId"));
        return table.lines();
    }

    private static void fact(Table table, String label, String value) {
        if (!value.isBlank()) {
            table.row(label, value);
        }
    }
}
