package dev.xokepoint.e2e.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.cli.stores.Postgres;
import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.pdp.v1.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/// Calls that each carry a number, which the server notes and the record keeps.
final class NumberedCalls implements AutoCloseable {
    private static final int CALLERS = 8;
    private static final int MAX_CALLS = 200_000;

    /// What the server ran, as a record spells the arguments.
    private final Queue<String> ran = new ConcurrentLinkedQueue<>();
    private final CountingServer server =
            new CountingServer(new CountingServer.Tool("push", "{\"type\":\"object\"}", run -> {
                ran.add(run.message().at("/params/arguments").toString());
                run.text("ran");
            }));
    private final AtomicInteger numbers = new AtomicInteger();
    private final List<Thread> callers = new ArrayList<>();
    private volatile boolean stopped;

    void permit(Admin admin) throws IOException {
        admin.apply("""
                apiVersion: xokepoint/v1
                servers: [{name: git, url: "%s", recordArgs: [n]}]
                agents: [{name: bot, delegations: [{subject: local/ann}], grants: [{server: git, tools: [push]}]}]
                """.formatted(server.url()));
        admin.run("review", "git", "--approve-all");
    }

    Caller.Reply call(Caller caller) {
        int number = numbers.incrementAndGet();
        return caller.call(number % 10 == 0 ? "pull" : "push", "{\"n\":" + number + "}");
    }

    /// Until [#stop], whatever the answers are.
    void start(Caller caller) {
        for (int i = 0; i < CALLERS; i++) {
            callers.add(Thread.startVirtualThread(() -> {
                while (!stopped && numbers.get() < MAX_CALLS) {
                    if (!succeeds(caller)) {
                        // Leaves the cores to whatever is starting again.
                        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
                    }
                }
            }));
        }
    }

    private boolean succeeds(Caller caller) {
        try {
            return call(caller).status() < 500;
        } catch (CompletionException gatewayDown) {
            return false;
        }
    }

    long runs() {
        return server.runs();
    }

    void awaitMoreRuns(int more) {
        long target = runs() + more;
        await().pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(60))
                .until(() -> runs() >= target);
    }

    void stop() {
        stopped = true;
        callers.forEach(Uninterruptibles::joinUninterruptibly);
    }

    /// Reads the commits themselves, since a search would hide a second decision under one code.
    void assertEachRunHasOneDecision(Path data) throws Exception {
        List<Decision> decisions = new ArrayList<>();
        try (var database = Trail.connect(data, Postgres.XOKEPOINT);
                var rows = database.createStatement().executeQuery("select entries from audit.commits")) {
            while (rows.next()) {
                decisions.addAll(Entries.parseFrom(rows.getBytes(1)).getDecisionsList());
            }
        }
        var verdicts = decisions.stream()
                .collect(Collectors.groupingBy(
                        Decision::getRecordedArgumentsJson,
                        Collectors.mapping(Decision::getVerdict, Collectors.toList())));
        assertThat(ran).isNotEmpty().hasSameSizeAs(Set.copyOf(ran));
        assertThat(ran)
                .filteredOn(run -> !List.of(Verdict.VERDICT_ALLOW).equals(verdicts.get(run)))
                .isEmpty();
    }

    @Override
    public void close() {
        stop();
        server.close();
    }
}
