package dev.xokepoint.e2e.bench;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.xokepoint.e2e.bench.Rounds.Contestant;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Trail;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/// The workload `call` with a large policy, with many records and during changes, each in turns with a plain one.
final class Scale {
    static final String POLICY = "large-policy";
    static final String RECORDS = "many-records";
    static final String CHANGES = "changes";

    private static final String PLAIN = "(call)";

    private Scale() {}

    /// Every instance is new and gets the same warm-up, so that the JIT favours none.
    static void report(Rig rig, Set<String> rows) throws Exception {
        Map<String, Contestant> instances = new LinkedHashMap<>();
        if (rows.contains(RECORDS)) {
            instances.put(RECORDS, withManyRecords(rig).running(Workload.CALL));
        }
        if (rows.contains(POLICY)) {
            instances.put(POLICY, withLargePolicy(rig).running(Workload.CALL));
        }
        Stage plain = rig.stage();
        Contestant call = plain.running(Workload.CALL);
        instances.put(PLAIN, call);
        for (Contestant instance : instances.values()) {
            instance.play(rig.options.firstWarmUp());
        }
        Rounds.printHead("call");
        if (instances.size() > 1) {
            compare(rig, instances);
        }
        if (rows.contains(CHANGES)) {
            var changes = new PolicyChanges(plain.instance());
            Contestant changing =
                    plain.running(plain.drivers().xokepoint(Workload.CALL).beside(changes));
            // In full, since changes are too few to warm their own code soon.
            changing.play(rig.options.firstWarmUp());
            compare(rig, ImmutableMap.of(CHANGES, changing, PLAIN, call));
            System.out.printf("%nA change under load took %.0f ms at the median.%n", changes.medianMillis());
        }
    }

    private static void compare(Rig rig, Map<String, Contestant> contestants) throws Exception {
        Map<String, Rounds> played = Rounds.interleaved(rig.options, contestants);
        Rounds plain = requireNonNull(played.remove(PLAIN));
        played.forEach((row, rounds) -> rounds.printAgainst(plain, row));
        plain.print(PLAIN, "Xokepoint");
    }

    private static Stage withLargePolicy(Rig rig) throws Exception {
        // It needs two servers at least.
        var policy = new LargePolicy(Math.min(rig.options.shrink, 50));
        CountingServer first = rig.own(LargePolicy.server(policy.listedTools()), CountingServer::close);
        CountingServer others = rig.own(LargePolicy.server(policy.toolsOfOthers()), CountingServer::close);
        Stage stage = rig.stage();
        stage.scenario().join(policy.yaml(first, others));
        for (int server = 0; server < policy.servers(); server++) {
            stage.scenario().approve("server" + server);
        }
        return stage;
    }

    private static Stage withManyRecords(Rig rig) throws Exception {
        Stage stage = rig.stage();
        int records = rig.options.shrunk(rig.options.trail);
        new MadeUpTrail(stage.instance(), records, MadeUpTrail.REFUSED).fillTo(records, _ -> {});
        stage.meter().ledger().awaitRest(Duration.ofMinutes(10));
        // Over ten days autovacuum would have done this. Now it would fall on the rounds.
        try (var connection = Trail.connect(stage.instance());
                var statement = connection.createStatement()) {
            statement.execute("vacuum analyze");
        }
        return stage;
    }
}
