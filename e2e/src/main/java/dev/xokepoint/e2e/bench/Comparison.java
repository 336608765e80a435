package dev.xokepoint.e2e.bench;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.xokepoint.e2e.bench.Rounds.Contestant;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/// Measures workloads on one instance, in turns with Envoy where it can do the same.
final class Comparison {
    static final String COLD = "cold";

    private final Rig rig;
    private final Stage stage;
    private final String suffix;
    private final Envoy envoy;
    private Duration warmUp;

    /// `suffix` ends the name of each row.
    Comparison(Rig rig, Stage stage, String suffix) throws Exception {
        this.rig = rig;
        this.stage = stage;
        this.suffix = suffix;
        int server = rig.server(Upstream.PLAIN).port();
        envoy = rig.own(
                Envoy.start(rig.options.envoy, stage.instance(), stage.drivers().sampleToken(), server), Envoy::close);
        warmUp = rig.options.firstWarmUp();
    }

    void report(Set<String> rows) throws Exception {
        Rounds.printHead("Envoy");
        String memory = "";
        for (Workload workload : Workload.ALL) {
            if (rows.contains(workload.name())) {
                stage.scenario().use(workload.upstream());
                measure(workload.name(), stage.running(workload), workload);
                if (workload.equals(Workload.CALL)) {
                    memory = "%nResident memory of the JVM after call%s: %.0f MB%n"
                            .formatted(suffix, new Memory(stage.instance()).resident() / Memory.MEGABYTE);
                }
            }
        }
        // Last, since its delegations stay.
        if (rows.contains(COLD)) {
            // No other row has warmed the code that verifies tokens and asks about relations.
            warmUp = rig.options.firstWarmUp();
            measure(COLD, stage.running(new ColdCalls(rig, stage)), Workload.CALL);
        }
        System.out.print(memory);
    }

    private void measure(String row, Contestant ours, Workload forEnvoy) throws Exception {
        ours.play(warmUp);
        warmUp = rig.options.laterWarmUp();
        var contestants = ImmutableMap.<String, Contestant>builder();
        if (forEnvoy.hasPeer()) {
            Driver driver = stage.drivers().envoy(forEnvoy, envoy.port());
            contestants.put("Envoy", duration -> stage.meter().envoy(envoy, driver, duration));
        }
        Map<String, Rounds> played =
                Rounds.interleaved(rig.options, contestants.put(row, ours).buildOrThrow());
        Rounds own = requireNonNull(played.get(row));
        Rounds peer = played.get("Envoy");
        if (peer == null) {
            own.print(row + suffix, "Xokepoint");
        } else {
            own.printAgainst(peer, row + suffix);
            peer.print(row.equals(forEnvoy.name()) ? "" : "(" + forEnvoy.name() + ")", "Envoy");
        }
    }
}
