package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.bench.Workload.Effect;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/// Measures rounds, and throws unless answers, the servers' runs and records agree in number.
///
/// @param unbilled what our processes used during Envoy's round, such as a late collection, which our next round bears
record Meter(Rig rig, Instance instance, Ledger ledger, Map<String, Long> unbilled) {
    private static final Duration LONGEST_DEFERRAL = Duration.ofMinutes(1);

    Round xokepoint(Effect effect, Driver driver, Duration duration) throws Exception {
        var prepared = driver.prepare(duration);
        ledger.awaitRest(LONGEST_DEFERRAL);
        Trail trail = ledger.fromNow();
        Map<String, Long> before = cpu();
        unbilled.forEach((name, micros) -> before.merge(name, -micros, Long::sum));
        unbilled.clear();
        List<Load.Result> loads = send(effect, prepared);
        ledger.awaitRest(LONGEST_DEFERRAL);
        long calls = answers(loads);
        var parts = new LinkedHashMap<String, Double>();
        cpu().forEach((name, micros) -> parts.put(name, (micros - before.getOrDefault(name, 0L)) / (double) calls));
        Trail.Counts counts = ledger.count(trail);
        agree("decisions", counts.decisions(), effect == Effect.LIST ? 0 : calls);
        agree("outcomes", counts.outcomes(), effect == Effect.RUN ? calls : 0);
        return new Round(
                loads, parts.values().stream().mapToDouble(part -> part).sum(), parts);
    }

    /// The CPU so far of each part that is a process of its own. `jvm` is the supervisor, with the services in it.
    private Map<String, Long> cpu() {
        long supervisor = instance.process().pid();
        var micros = new LinkedHashMap<String, Long>();
        micros.put("jvm", Cpu.ownMicros(supervisor));
        for (String name : List.of("pep", "pdp", "audit", "catalog", "postgres", "openfga")) {
            long pid = instance.pid(name);
            if (pid != supervisor) {
                micros.put(name, Cpu.micros(pid) - (name.equals("postgres") ? ledger.ownCpuMicros() : 0));
            }
        }
        return micros;
    }

    Round envoy(Envoy envoy, Driver driver, Duration duration) throws Exception {
        var prepared = driver.prepare(duration);
        Map<String, Long> ours = cpu();
        long cpu = Cpu.micros(envoy.process().pid());
        List<Load.Result> loads = send(Effect.RUN, prepared);
        cpu().forEach((name, micros) -> unbilled.put(name, micros - ours.getOrDefault(name, 0L)));
        return new Round(loads, (Cpu.micros(envoy.process().pid()) - cpu) / (double) answers(loads), Map.of());
    }

    private List<Load.Result> send(Effect effect, Callable<List<Load.Result>> prepared) throws Exception {
        long runs = rig.runs();
        List<Load.Result> loads = prepared.call();
        agree("runs", rig.runs() - runs, effect == Effect.RUN ? answers(loads) : 0);
        return loads;
    }

    private static long answers(List<Load.Result> loads) {
        return loads.stream().mapToLong(Load.Result::answers).sum();
    }

    private static void agree(String what, long counted, long expected) {
        if (counted != expected) {
            throw new IllegalStateException(
                    "The answers call for " + expected + " " + what + ", but there were " + counted);
        }
    }
}
