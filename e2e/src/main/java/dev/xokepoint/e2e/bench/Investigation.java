package dev.xokepoint.e2e.bench;

import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.json.Json;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/// Fills an instance's trail with the audit service's own writer, and times what an administrator asks of it.
final class Investigation {

    /// How many calls' export is timed, at most.
    private static final int EXPORTED = 200_000;

    private static final List<String> FILTERS = List.of(
            "",
            "subject=corp/user0",
            "subject=corp/user4999",
            "subject=corp/nobody",
            "agent=agent0",
            "agent=agent39",
            "server=server1",
            "tool=tool49",
            "resource=acme/repo0",
            "resource=acme/repo99999",
            "verdict=ALLOW",
            "verdict=BLOCK",
            "reason=no_grant",
            "reason=suspended",
            "kind=change",
            "agent=agent39&verdict=DENY",
            "subject=corp/user4999&agent=agent0",
            "subject=corp/user20&tool=tool30&verdict=DENY",
            "agent=agent0&server=server10");

    private final Instance instance;
    private final List<Decision> samples = new ArrayList<>();
    private final MadeUpTrail records;
    private final Path draft;
    private int commits;

    private Investigation(Instance instance, CountingServer server, int size, double refused) throws Exception {
        this.instance = instance;
        draft = Files.writeString(instance.data().resolveSibling("policy.yaml"), MadeUpCalls.policy(server, false));
        instance.cli("apply", "-f", draft.toString(), "--yes").ok();
        for (int i = 0; i < MadeUpCalls.SERVERS; i++) {
            instance.cli("review", "server" + i, "--approve-all").ok();
        }
        Files.writeString(draft, MadeUpCalls.policy(server, true));
        records = new MadeUpTrail(instance, size, refused);
    }

    static void report(Instance.Builder settings, int records, double refused, boolean searchesOnly) throws Exception {
        Sheet tenth = measure(settings, records / 10, refused, searchesOnly);
        Sheet whole = measure(settings, records, refused, searchesOnly);
        Sheet.print("%,d records".formatted(records / 10), tenth, "%,d records".formatted(records), whole);
    }

    private static Sheet measure(Instance.Builder settings, int size, double refused, boolean searchesOnly)
            throws Exception {
        try (CountingServer server = MadeUpCalls.server();
                Instance instance = settings.start()) {
            var investigation = new Investigation(instance, server, size, refused);
            Sheet sheet = investigation.measure(size, searchesOnly);
            if (!searchesOnly) {
                investigation.export(settings, sheet);
            }
            return sheet;
        }
    }

    private Sheet measure(int size, boolean searchesOnly) throws Exception {
        var sheet = new Sheet();
        sheet.time("Committing them", 1, _ -> records.fillTo(size, this::sample));
        sheet.time("Tallying the rest of them", 1, _ -> awaitBookmark("tally", lastCommit()));
        timeRequests(sheet);
        var terminal = new Terminal(instance, sheet);
        var screens = new Screens(instance, sheet);
        var trail = new TrailSteps(instance, terminal, screens);
        String scout = MadeUpCalls.SCOUTS.getFirst();
        String denied = instance.cli("audit", "search", "--verdict=DENY", "--limit=1", "--json")
                .json()
                .path("referenceCode")
                .asString();
        trail.timeSearches(denied, scout);
        screens.time("/overview/blocks", "Blocked");
        screens.time("/records?agent=agent39&verdict=DENY", "agent39");
        if (!searchesOnly) {
            terminal.time("audit search --json --limit 50000", "XK-");
            terminal.time("suggest " + MadeUpCalls.SCOUTS.getLast(), "Check each grant");
            trail.timeReadings(scout, draft.getFileName().toString());
        }
        terminal.timeSecondUp();
        return sheet;
    }

    private void sample(Entries commit) {
        if (commits++ % 100 == 0) {
            samples.add(commit.getDecisions(0));
        }
    }

    private void timeRequests(Sheet sheet) throws Exception {
        var requests = new Requests(instance);
        String since = records.instant().minus(Duration.ofHours(23)).toString();
        for (int i = 0; i < 1000; i++) {
            requests.get(
                    "records/" + samples.get(i % Math.min(20, samples.size())).getReferenceCode());
        }
        sheet.time("By code", 101, i -> {
            String code = samples.get((i + 1) * samples.size() / 103).getReferenceCode();
            Sheet.expect(code, requests.get("records/" + code));
        });
        sheet.time("By trace", 11, i -> {
            Decision call = samples.get(i * samples.size() / 11);
            Sheet.expect(call.getReferenceCode(), requests.get("records?trace=" + call.getTraceId()));
        });
        for (String filter : FILTERS) {
            sheet.time("`" + filter + "`", 5, _ -> requireMatches(filter, requests.get("records?" + filter)));
        }
        sheet.time("The last 23 hours", 5, _ -> Sheet.expect("XK-", requests.get("records?since=" + since)));
        sheet.time(
                "Problems of the last 23 hours",
                5,
                _ -> Sheet.expect("no_grant", requests.get("problems?since=" + since)));
        sheet.time(
                "Problems of all time",
                5,
                _ -> Sheet.expect("no_grant", requests.get("problems?since=2000-01-01T00:00:00Z")));
    }

    /// A rare value may have no record, but no record may lack a value.
    private static void requireMatches(String filter, String page) {
        for (JsonNode record : Json.TRUSTED.mapper().readTree(page).required("records")) {
            URLUtils.parseParameters(filter)
                    .values()
                    .forEach(value -> Sheet.expect(value.getFirst(), record.toString()));
        }
    }

    /// To a collector that only answers.
    private void export(Instance.Builder settings, Sheet sheet) throws Exception {
        var collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(200, -1);
            }
        });
        collector.start();
        try {
            settings.environment(
                    "OTEL_EXPORTER_OTLP_LOGS_ENDPOINT",
                    "http://127.0.0.1:" + collector.getAddress().getPort());
            instance.restart();
            long before = reached("export");
            long last = Math.min(before + EXPORTED / MadeUpTrail.CALLS_A_COMMIT, lastCommit());
            long start = System.nanoTime();
            awaitBookmark("export", last);
            long calls = (reached("export") - before) * MadeUpTrail.CALLS_A_COMMIT;
            if (calls > 0) {
                sheet.note("Export of 1,000 calls as OTLP logs", (System.nanoTime() - start) / 1e3 / calls);
            }
        } finally {
            settings.environment("OTEL_EXPORTER_OTLP_LOGS_ENDPOINT", "");
            collector.stop(0);
        }
    }

    private long lastCommit() throws Exception {
        return Trail.number(instance, "select max(id) from audit.commits");
    }

    private void awaitBookmark(String reader, long last) throws Exception {
        for (int tenths = 0; reached(reader) < last; tenths++) {
            if (tenths == 6000) {
                throw new IllegalStateException("The " + reader + " does not catch up");
            }
            Thread.sleep(100);
        }
    }

    private long reached(String reader) throws Exception {
        return Trail.number(instance, "select reached from audit.bookmarks where reader = '" + reader + "'");
    }
}
