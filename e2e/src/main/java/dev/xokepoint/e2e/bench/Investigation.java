package dev.xokepoint.e2e.bench;

import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.audit.chain.Seals;
import dev.xokepoint.audit.commit.Upkeep;
import dev.xokepoint.audit.commit.Writer;
import dev.xokepoint.audit.store.Store;
import dev.xokepoint.e2e.harness.ConsoleSession;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.records.Micros;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;

/// Fills an instance's trail with the audit service's own writer, and times what an administrator asks of it.
final class Investigation {
    private static final int CALLS_A_COMMIT = 32;
    /// They arrive at an even rate, until about now.
    private static final Duration HISTORY = Duration.ofDays(10);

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
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<Decision> samples = new ArrayList<>();
    private final MadeUpCalls calls;
    private final Path draft;
    private final AtomicLong clock = new AtomicLong(Micros.of(Instant.now().minus(HISTORY)));
    private final long stepMicros;
    private int filled;

    private Investigation(Instance instance, CountingServer server, int records, double refused) throws Exception {
        this.instance = instance;
        draft = Files.writeString(instance.data().resolveSibling("policy.yaml"), MadeUpCalls.policy(server, false));
        instance.cli("apply", "-f", draft.toString(), "--yes").ok();
        for (int i = 0; i < MadeUpCalls.SERVERS; i++) {
            instance.cli("review", "server" + i, "--approve-all").ok();
        }
        Files.writeString(draft, MadeUpCalls.policy(server, true));
        calls = new MadeUpCalls(refused, Trail.number(instance, "select max(serial) from catalog.change"));
        stepMicros = HISTORY.toNanos() / 1000 / records * CALLS_A_COMMIT;
    }

    static void report(Instance.Builder settings, int records, double refused, boolean searchesOnly) throws Exception {
        try (CountingServer server = MadeUpCalls.server();
                Instance instance = settings.start()) {
            var investigation = new Investigation(instance, server, records, refused);
            for (int size : List.of(records / 10, records)) {
                System.out.printf("%n| %,d records | Median, ms | Slowest, ms |%n|---|---|---|%n", size);
                investigation.fill(size);
                investigation.ask(searchesOnly);
            }
            if (!searchesOnly) {
                investigation.export(settings);
            }
        }
    }

    private void fill(int size) throws Exception {
        var seals = new Seals(Trail.key(instance));
        InstantSource time = () -> Micros.instant(clock.get());
        var database = Trail.database(instance);
        long start = System.nanoTime();
        try (var store = new Store(database);
                var upkeep = new Upkeep(store, seals, time);
                var writer = Writer.start(database, seals, time, upkeep::wrote)) {
            var durable = CompletableFuture.completedFuture(true);
            for (int commit = 0; filled < size; filled += CALLS_A_COMMIT) {
                Entries entries = calls.commit(CALLS_A_COMMIT, clock.get() + stepMicros);
                durable.join();
                clock.addAndGet(stepMicros);
                durable = writer.write(entries, () -> false);
                if (commit++ % 100 == 0) {
                    samples.add(entries.getDecisions(0));
                }
            }
            durable.join();
        }
        print("Committing them", start);
        awaitBookmark("tally");
        print("Committing and tallying them", start);
    }

    private void ask(boolean searchesOnly) throws Exception {
        String since = Micros.instant(clock.get()).minus(Duration.ofHours(23)).toString();
        for (int i = 0; i < 1000; i++) {
            get("records/" + samples.get(i % Math.min(20, samples.size())).getReferenceCode());
        }
        time(
                "By code",
                101,
                i -> "records/" + samples.get((i + 1) * samples.size() / 103).getReferenceCode());
        time(
                "By trace",
                11,
                i -> "records?trace=" + samples.get(i * samples.size() / 11).getTraceId());
        for (String filter : FILTERS) {
            time("`" + filter + "`", 5, _ -> "records?" + filter);
        }
        time("The last 23 hours", 5, _ -> "records?since=" + since);
        time("Problems of the last 23 hours", 5, _ -> "problems?since=" + since);
        time("Problems of all time", 5, _ -> "problems?since=2000-01-01T00:00:00Z");
        var console = ConsoleSession.by(instance.cli("console").ok());
        String scout = "/agents/" + MadeUpCalls.SCOUTS.getFirst();
        for (String page : List.of(
                "/",
                "/overview/blocks",
                "/overview/trials",
                "/overview/activity?range=week",
                "/records",
                "/records?agent=agent39&verdict=DENY",
                "/records/" + samples.getLast().getReferenceCode(),
                "/problems",
                scout + "/enforce",
                scout + "/enforce/summary")) {
            print("Console: `" + page + "`", Timing.of(7, _ -> console.page(page)));
        }
        if (searchesOnly) {
            return;
        }
        command("audit", "verify");
        command("audit", "search", "--json", "--limit", "50000");
        MadeUpCalls.SCOUTS.forEach(agent -> command("suggest", agent));
        long start = System.nanoTime();
        String report = instance.cli("replay", "-f", draft.toString()).ok();
        print("`replay`. " + report.lines().toList().getLast(), start);
    }

    /// To a collector that only answers.
    private void export(Instance.Builder settings) throws Exception {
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
            Thread.sleep(Duration.ofSeconds(5));
            long before = reached("export");
            Thread.sleep(Duration.ofSeconds(5));
            System.out.printf(
                    "%nOTLP export: %,d calls a second, with their outcomes%n",
                    (reached("export") - before) * CALLS_A_COMMIT / 5);
        } finally {
            collector.stop(0);
        }
    }

    private void awaitBookmark(String reader) throws Exception {
        long last = Trail.number(instance, "select max(id) from audit.commits");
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

    private void time(String name, int repeats, IntFunction<String> route) throws Exception {
        print(name, Timing.of(repeats, i -> get(route.apply(i))));
    }

    private void get(String route) throws Exception {
        var response = http.send(
                HttpRequest.newBuilder(URI.create(instance.runtime().adminUrl()).resolve("/api/v1/" + route))
                        .header("Authorization", "Bearer " + instance.adminToken())
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IllegalStateException(route + " answered " + response.body());
        }
    }

    private void command(String... arguments) {
        long start = System.nanoTime();
        instance.cli(arguments).ok();
        print("`" + String.join(" ", arguments) + "`", start);
    }

    private static void print(String name, Timing timing) {
        System.out.printf("| %s | %.1f | %.1f |%n", name, timing.median(), timing.slowest());
    }

    private static void print(String name, long startNanos) {
        System.out.printf("| %s | %,.0f | |%n", name, (System.nanoTime() - startNanos) / 1e6);
    }
}
