package dev.xokepoint.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.kit.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "audit",
        description = "Search the records, follow them, and prove them whole.",
        subcommands = {
            AuditCommands.Search.class,
            AuditCommands.Tail.class,
            ProblemsCommand.class,
            AuditCommands.Verify.class,
            AuditCommands.Checkpoint.class
        })
public final class AuditCommands {
    private static final String KIND_HELP = "call or change. Default: both, or calls if a filter is given.";

    @Command(name = "search", description = "List the records that match every filter, newest first.")
    static final class Search extends ClientCommand {
        @Mixin
        RecordFilter filter = new RecordFilter();

        @Option(names = "--kind", paramLabel = "KIND", description = KIND_HELP)
        @Nullable
        String kind;

        @Option(names = "--since", paramLabel = "WHEN", converter = Times.Since.class, description = Times.SINCE_HELP)
        @Nullable
        Instant since;

        @Option(names = "--limit", paramLabel = "N", description = "At most this many. Default: ${DEFAULT-VALUE}.")
        long limit = 50;

        @Option(names = "--csv", description = "Print CSV, with a header.")
        boolean csv;

        @Override
        public void run() {
            if (limit < 1 || (csv && invocation().json())) {
                throw new CommandException(
                        limit < 1 ? "--limit must be at least 1." : "Give --csv or --json, not both.");
            }
            AdminApi api = api();
            if (csv) {
                say(RecordLines.CSV_HEADER);
            }
            filter.fetch(
                    api,
                    kind,
                    since,
                    limit,
                    record -> show(record, _ -> List.of(csv ? RecordLines.csv(record) : RecordLines.plain(record))));
        }
    }

    @Command(name = "tail", description = "Print records as they come, until Ctrl-C.")
    static final class Tail extends ClientCommand {
        private static final Duration PAUSE = Duration.ofMillis(500);

        /// A record is dated by its call's arrival, and committed up to 6 s later.
        private static final Duration OVERLAP = Duration.ofSeconds(8);

        @Mixin
        RecordFilter filter = new RecordFilter();

        @Option(names = "--kind", paramLabel = "KIND", description = KIND_HELP)
        @Nullable
        String kind;

        @Override
        public void run() {
            AdminApi api = api();
            Map<String, Instant> shown = new HashMap<>();
            Instant since = Instant.now().minus(OVERLAP);
            while (!invocation().out().checkError()) {
                Instant asked = Instant.now();
                List<JsonNode> fresh = new ArrayList<>();
                filter.fetch(api, kind, since, Long.MAX_VALUE, record -> {
                    if (shown.put(text(record, "referenceCode"), asked) == null) {
                        fresh.add(record);
                    }
                });
                fresh.reversed().forEach(record -> show(record, _ -> List.of(RecordLines.plain(record))));
                shown.values().removeIf(asked::isAfter);
                since = asked.minus(OVERLAP);
                Uninterruptibles.sleepUninterruptibly(PAUSE);
            }
        }
    }

    @Command(name = "verify", description = "Check that no record was edited, removed or reordered.")
    static final class Verify extends ClientCommand {
        @Option(
                names = "--checkpoint",
                paramLabel = "FILE",
                description = "What `audit checkpoint` printed, once or more.")
        @Nullable
        Path checkpoints;

        @Override
        public void run() {
            var request = AdminApi.body();
            if (checkpoints != null) {
                read(checkpoints).forEach(request.putArray("checkpoints")::add);
            }
            JsonNode report = api().post("verify", request);
            show(report, Verify::view);
            if (!report.path("intact").asBoolean(false)) {
                throw new CommandException("The trail is not intact. Findings: " + text(report, "findingsInAll") + ".");
            }
        }

        private static List<String> read(Path file) {
            try {
                List<String> found = Pattern.compile("[^\\s\uFEFF]+")
                        .matcher(Files.readString(file, UTF_8))
                        .results()
                        .map(MatchResult::group)
                        .toList();
                if (found.isEmpty()) {
                    throw new CommandException(file + " holds no checkpoint.");
                }
                return found;
            } catch (IOException e) {
                throw new CommandException("Cannot read " + file + " as UTF-8: " + Words.of(e) + ".", e);
            }
        }

        private static List<String> view(JsonNode report) {
            if (report.path("intact").asBoolean(false)) {
                return List.of("The trail is intact: " + text(report, "entries") + " entries in "
                        + text(report, "commits") + " commits.");
            }
            return report.path("findings")
                    .valueStream()
                    .map(finding -> text(finding, "kind") + ": " + text(finding, "detail") + " "
                            + String.join(
                                    " ",
                                    finding.path("referenceCodes")
                                            .valueStream()
                                            .map(JsonNode::asString)
                                            .toList()))
                    .toList();
        }
    }

    @Command(
            name = "checkpoint",
            description = "Print how far the trail reaches, signed. Keep it outside the database.")
    static final class Checkpoint extends ClientCommand {
        @Override
        public void run() {
            show(api().get("checkpoint"), answer -> List.of(text(answer, "checkpoint")));
        }
    }
}
