package dev.xokepoint.e2e.bench;

import static java.util.Objects.requireNonNull;

import dev.xokepoint.e2e.bench.Load.Pace;
import dev.xokepoint.e2e.bench.Rounds.Contestant;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/// One agent's latency at half of the instance's capacity, alone and beside an agent that might harm it.
final class Isolation {
    private static final String ALONE = "Nobody";
    private static final String SLOW_SERVER = "sluggish";

    /// Each of these calls takes a second, so that 200 are waiting at any time.
    private static final Pace WAITING = Pace.fixed(400, 200);

    private static final Pace FLOOD = Pace.closed(512);
    private static final int CONNECTIONS = 256;

    private Isolation() {}

    static void report(Rig rig) throws Exception {
        Stage stage = rig.stage();
        addNeighbours(rig, stage.scenario());
        Map<String, Driver> neighbours = new LinkedHashMap<>();
        neighbours.put("A slow server", neighbour(stage, "patient", SLOW_SERVER, WAITING));
        neighbours.put("A slow fact", neighbour(stage, "curious", Scenario.SERVER, WAITING));
        neighbours.put("A flood", neighbour(stage, "flooder", Scenario.SERVER, FLOOD));

        Contestant call = stage.running(Workload.CALL);
        call.play(rig.options.firstWarmUp());
        double half = call.play(rig.options.round()).perSecond() / 2;
        Driver steady = stage.drivers().calling(Pace.fixed(CONNECTIONS, half));
        Map<String, Contestant> contestants = new LinkedHashMap<>();
        contestants.put(ALONE, stage.running(steady));
        neighbours.forEach((name, neighbour) -> contestants.put(name, stage.running(steady.beside(neighbour))));
        for (Contestant contestant : contestants.values()) {
            contestant.play(rig.options.firstWarmUp().dividedBy(2));
        }
        print(half, Rounds.interleaved(rig.options, contestants));
    }

    private static void addNeighbours(Rig rig, Scenario scenario) throws IOException {
        JsonPage fact = rig.own(new JsonPage("{\"open\":true}", Duration.ofSeconds(1)), JsonPage::close);
        scenario.join("""
                apiVersion: xokepoint/v1
                facts: [{name: repo, url: "%s/{name}", params: {name: args.repo}, timeout: 5s}]
                servers:
                %sagents:
                %s%s%s""".formatted(
                        fact.url(),
                        scenario.server(SLOW_SERVER, Upstream.SLOW),
                        agent("patient", Scenario.grant(SLOW_SERVER, Upstream.SLOW, Scenario.CONDITION)),
                        agent("curious", Scenario.grant(Scenario.SERVER, Upstream.PLAIN, "facts.repo.open")),
                        agent("flooder", Scenario.grant())));
        scenario.approve(SLOW_SERVER);
    }

    private static String agent(String name, String grant) {
        return Scenario.agent(name, "local", Scenario.SUBJECTS, grant);
    }

    private static Driver neighbour(Stage stage, String agent, String server, Pace pace) {
        return stage.drivers().calling(server, stage.scenario().tokens(agent, server), pace);
    }

    private static void print(double rate, Map<String, Rounds> played) {
        double alone = requireNonNull(played.get(ALONE)).median(round -> round.millisAt(99));
        System.out.printf(
                "%n| Beside an agent at %.0f calls/s | Its own calls/s | p50 ms | p99 ms | x p99 alone |%n%s|%n",
                rate, "|---".repeat(5));
        played.forEach((name, rounds) -> System.out.printf(
                "| %s | %.0f | %.2f | %.2f | %.2f |%n",
                name,
                rounds.median(round -> round.loads().stream()
                        .skip(1)
                        .mapToDouble(Load.Result::perSecond)
                        .sum()),
                rounds.median(round -> round.millisAt(50)),
                rounds.median(round -> round.millisAt(99)),
                rounds.median(round -> round.millisAt(99)) / alone));
    }
}
