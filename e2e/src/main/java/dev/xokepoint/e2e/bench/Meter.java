package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.bench.Drivers.Driver;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Measures rounds, and throws unless answers, the server's runs and records agree in number.
final class Meter {
    /// Longer than anything that the product puts off: reporting outcomes, and merging their index.
    private static final Duration DEFERRED_WORK = Duration.ofSeconds(3);

    private final CountingServer server;
    private final Instance instance;
    private final Envoy envoy;
    private final Trail trail;

    Meter(CountingServer server, Instance instance, Envoy envoy) {
        this.server = server;
        this.instance = instance;
        this.envoy = envoy;
        trail = new Trail(instance);
    }

    Round xokepoint(Workload workload, Driver driver, Duration duration) throws Exception {
        Trail.Counts before = trail.count();
        long all = Cpu.micros(instance.process().pid());
        Map<String, Long> children = children();
        Load.Result load = load(workload, driver, duration);
        Thread.sleep(DEFERRED_WORK);
        double calls = load.answers();
        double cpu = (Cpu.micros(instance.process().pid()) - all) / calls;
        var parts = new LinkedHashMap<String, Double>();
        children().forEach((name, micros) -> parts.put(name, (micros - children.getOrDefault(name, 0L)) / calls));
        if (!parts.containsKey("pep")) {
            parts.putFirst(
                    "jvm",
                    cpu - parts.values().stream().mapToDouble(part -> part).sum());
        }
        var round = new Round(load, cpu, parts);
        Trail.Counts after = trail.count();
        agree(
                "decisions",
                after.decisions() - before.decisions(),
                workload.effect() == Workload.Effect.LIST ? 0 : load.answers());
        agree("outcomes", after.outcomes() - before.outcomes(), runsFor(workload, load));
        return round;
    }

    /// The CPU so far of each part that is a process of its own.
    private Map<String, Long> children() {
        var micros = new LinkedHashMap<String, Long>();
        for (String name : List.of("pep", "pdp", "audit", "catalog", "postgres", "openfga")) {
            if (instance.pid(name) != instance.process().pid()) {
                micros.put(name, Cpu.micros(instance.pid(name)));
            }
        }
        return micros;
    }

    Round envoy(Workload workload, Driver driver, Duration duration) {
        long cpu = Cpu.micros(envoy.process().pid());
        Load.Result load = load(workload, driver, duration);
        return new Round(load, (Cpu.micros(envoy.process().pid()) - cpu) / (double) load.answers(), Map.of());
    }

    private Load.Result load(Workload workload, Driver driver, Duration duration) {
        long runs = server.runs();
        Load.Result load = driver.apply(duration);
        agree("runs", server.runs() - runs, runsFor(workload, load));
        return load;
    }

    private static long runsFor(Workload workload, Load.Result load) {
        return workload.effect() == Workload.Effect.RUN ? load.answers() : 0;
    }

    private static void agree(String what, long counted, long expected) {
        if (counted != expected) {
            throw new IllegalStateException(
                    "The answers call for " + expected + " " + what + ", but there were " + counted);
        }
    }
}
