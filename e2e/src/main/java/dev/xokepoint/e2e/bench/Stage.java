package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.bench.Rounds.Contestant;
import dev.xokepoint.e2e.bench.Workload.Effect;
import dev.xokepoint.e2e.harness.Instance;

/// A running instance with the benchmark's policy, and the means to load and measure it.
record Stage(Instance instance, Scenario scenario, Drivers drivers, Meter meter) {
    Contestant running(Workload workload) {
        Driver driver = drivers.xokepoint(workload);
        return duration -> meter.xokepoint(workload.effect(), driver, duration);
    }

    /// For a driver whose every call runs a tool.
    Contestant running(Driver driver) {
        return duration -> meter.xokepoint(Effect.RUN, driver, duration);
    }
}
