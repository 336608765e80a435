package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.harness.Instance;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/// Five changes a second at the admin API, of which no call depends on any. In turn, a new subject delegates to the
/// calling agent, and another agent's grant gets a new resource and a new condition.
final class PolicyChanges implements Driver {
    private static final Duration INTERVAL = Duration.ofMillis(200);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Histogram millis = new ConcurrentHistogram(3);
    private final URI api;
    private final String credential;
    private int made;

    PolicyChanges(Instance instance) {
        api = URI.create(instance.runtime().adminUrl()).resolve("/api/v1/");
        credential = "Bearer " + instance.adminToken();
        instance.cli("agent", "add", "bystander").ok();
    }

    /// None waits for the one before, so that a slow one does not lower their number.
    @Override
    public Callable<List<Load.Result>> prepare(Duration duration) {
        millis.reset();
        return () -> {
            List<CompletableFuture<?>> changes = new ArrayList<>();
            long start = System.nanoTime();
            for (long i = 0; i < duration.dividedBy(INTERVAL); i++) {
                Thread.sleep(INTERVAL.multipliedBy(i).minusNanos(System.nanoTime() - start));
                changes.add(change(made++));
            }
            changes.forEach(CompletableFuture::join);
            return List.of();
        };
    }

    /// Of the last round.
    double medianMillis() {
        return (double) millis.getValueAtPercentile(50);
    }

    private CompletableFuture<?> change(int number) {
        return number % 2 == 0
                ? send("POST", "delegations", "{\"agent\":\"triage\",\"subject\":\"newcomer" + number + "\"}")
                : send("PUT", "grants", """
                        {"agent":"bystander","server":"%s","tool":"read_json","resources":{"repo":["acme/new%2$d"]},\
                        "conditions":[{"name":"low","require":"args.priority < %2$d"}]}""".formatted(Scenario.SERVER, number));
    }

    private CompletableFuture<?> send(String method, String route, String body) {
        var request = HttpRequest.newBuilder(api.resolve(route))
                .timeout(Duration.ofMinutes(1))
                .header("Authorization", credential)
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        long start = System.nanoTime();
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .thenAccept(response -> {
                    if (response.statusCode() != 200) {
                        throw new IllegalStateException("A change was answered with " + response.body());
                    }
                    millis.recordValue((System.nanoTime() - start) / 1_000_000);
                });
    }
}
