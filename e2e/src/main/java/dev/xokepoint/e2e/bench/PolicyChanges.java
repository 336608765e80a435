package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.harness.Instance;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/// Five changes a second at the admin API, of which no call depends on any. In turn, a new subject delegates to the
/// calling agent, and another agent's grant gets a new resource and a new condition.
final class PolicyChanges implements Driver {
    private static final Duration INTERVAL = Duration.ofMillis(200);

    private final Histogram millis = new ConcurrentHistogram(3);
    private final Requests api;
    private int made;

    PolicyChanges(Instance instance) {
        api = new Requests(instance);
        instance.cli("agent", "add", "bystander").ok();
    }

    /// None waits for the one before, so that a slow one does not lower their number.
    @Override
    public Callable<List<Load.Result>> prepare(Duration duration) {
        millis.reset();
        return () -> {
            List<Future<?>> changes = new ArrayList<>();
            long start = System.nanoTime();
            for (long i = 0; i < duration.dividedBy(INTERVAL); i++) {
                Thread.sleep(INTERVAL.multipliedBy(i).minusNanos(System.nanoTime() - start));
                changes.add(change(made++));
            }
            for (Future<?> change : changes) {
                change.get();
            }
            return List.of();
        };
    }

    /// Of the last round.
    double medianMillis() {
        return (double) millis.getValueAtPercentile(50);
    }

    private Future<?> change(int number) {
        return number % 2 == 0
                ? send("POST", "delegations", "{\"agent\":\"triage\",\"subject\":\"newcomer" + number + "\"}")
                : send("PUT", "grants", """
                        {"agent":"bystander","server":"%s","tool":"read_json","resources":{"repo":["acme/new%2$d"]},\
                        "conditions":[{"name":"low","require":"args.priority < %2$d"}]}""".formatted(Scenario.SERVER, number));
    }

    private Future<?> send(String method, String route, String body) {
        var change = new FutureTask<>(() -> {
            long start = System.nanoTime();
            api.change(method, route, body);
            millis.recordValue((System.nanoTime() - start) / 1_000_000);
            return true;
        });
        Thread.startVirtualThread(change);
        return change;
    }
}
