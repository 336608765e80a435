package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import io.netty.buffer.ByteBuf;
import java.net.URI;
import java.time.Duration;
import java.util.List;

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

    Round xokepoint(Workload workload, List<ByteBuf> requests, Duration duration) throws Exception {
        Trail.Counts before = trail.count();
        long all = Cpu.micros(instance.process().pid());
        long postgres = Cpu.micros(instance.pid("postgres"));
        long openFga = Cpu.micros(instance.pid("openfga"));
        Load.Result load = load(URI.create(instance.runtime().gatewayUrl()).getPort(), workload, requests, duration);
        Thread.sleep(DEFERRED_WORK);
        double calls = load.answers();
        var round = new Round(
                load,
                (Cpu.micros(instance.process().pid()) - all) / calls,
                (Cpu.micros(instance.pid("postgres")) - postgres) / calls,
                (Cpu.micros(instance.pid("openfga")) - openFga) / calls);
        Trail.Counts after = trail.count();
        agree(
                "decisions",
                after.decisions() - before.decisions(),
                workload.effect() == Workload.Effect.LIST ? 0 : load.answers());
        agree("outcomes", after.outcomes() - before.outcomes(), runsFor(workload, load));
        return round;
    }

    Round envoy(Workload workload, List<ByteBuf> requests, Duration duration) {
        long cpu = Cpu.micros(envoy.process().pid());
        Load.Result load = load(envoy.port(), workload, requests, duration);
        return new Round(load, (Cpu.micros(envoy.process().pid()) - cpu) / (double) load.answers(), 0, 0);
    }

    private Load.Result load(int port, Workload workload, List<ByteBuf> requests, Duration duration) {
        long runs = server.runs();
        Load.Result load = Load.run(port, requests, workload.effect().answerHolds, workload.connections(), duration);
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
