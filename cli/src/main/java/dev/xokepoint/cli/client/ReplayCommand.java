package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.Table;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "replay",
        description =
                "List the recorded calls whose verdict a draft would change, and those that it cannot tell. It changes nothing.")
public final class ReplayCommand extends ClientCommand {
    @Option(
            names = {"-f", "--file"},
            required = true,
            paramLabel = "FILE",
            description = "The draft: a whole configuration; - reads standard input.")
    String file = "";

    @Option(names = "--since", paramLabel = "WHEN", converter = Times.Since.class, description = Times.SINCE_HELP)
    @Nullable
    Instant since;

    @Mixin
    RecordFilter filter = new RecordFilter();

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "List at most this many calls; all are counted. Default: 20, or 100000 with --json.")
    @Nullable
    Integer limit;

    @Override
    public void run() {
        boolean json = invocation().json();
        Map<String, String> query = filter.query(since);
        query.put("limit", limit != null ? limit.toString() : json ? "100000" : "20");
        JsonNode report = api().post(
                        AdminApi.route("replay", query),
                        AdminApi.body().put("configuration", PolicyFiles.read(file, invocation())));
        long differing =
                report.path("changed").asLong() + report.path("unknown").asLong();
        int listed = report.path("calls").size();
        String summary = "Would change: %s. Cannot tell: %s. The same: %s. Not a matter of policy: %s."
                .formatted(
                        text(report, "changed"),
                        text(report, "unknown"),
                        text(report, "same"),
                        text(report, "skipped"));
        if (json) {
            report.path("calls").forEach(call -> say(call.toString()));
            tell(summary);
        } else {
            if (differing > 0) {
                calls(report.path("calls")).lines().forEach(this::say);
                say("");
                groups(report.path("groups")).lines().forEach(this::say);
                say("");
            }
            say(summary);
        }
        if (differing > listed) {
            tell("Only the newest " + listed + " are listed; --limit lists more.");
        }
        warn(report);
    }

    private static Table calls(JsonNode calls) {
        var table = new Table().row("CODE", "WHO", "TOOL", "WAS", "DRAFT", "WHY");
        calls.forEach(call -> table.row(
                text(call, "referenceCode"),
                text(call, "subject") + " via " + text(call, "agent"),
                tool(call),
                text(call, "verdict"),
                text(call, "draftVerdict"),
                text(call, "detail")));
        return table;
    }

    private static Table groups(JsonNode groups) {
        var table = new Table().row("CALLS", "AGENT", "TOOL", "WAS", "DRAFT", "REASON", "LATEST");
        for (JsonNode group : groups) {
            JsonNode call = group.path("example");
            table.row(
                    text(group, "calls"),
                    text(call, "agent"),
                    tool(call),
                    text(call, "verdict"),
                    text(call, "draftVerdict"),
                    text(call, "draftReason"),
                    text(call, "referenceCode"));
        }
        return table;
    }

    private static String tool(JsonNode call) {
        return text(call, "server") + "/" + text(call, "tool");
    }
}
