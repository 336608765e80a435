package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.harness.Footprint;
import dev.xokepoint.e2e.harness.Instance;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/// What an instance's JVMs hold together, in bytes.
record Memory(Instance instance) {
    static final double KILOBYTE = 1e3;
    static final double MEGABYTE = 1e6;

    long resident() {
        return sum(jvm -> jvm.status("VmRSS") * 1024);
    }

    long peakResident() {
        return sum(jvm -> jvm.status("VmHWM") * 1024);
    }

    /// It runs a full collection.
    long liveHeap() {
        return sum(Footprint::liveBytes);
    }

    long direct() {
        return sum(jvm -> jvm.directKilobytes() * 1024);
    }

    long sum(ToLongFunction<Footprint> figure) {
        List<Long> services =
                Stream.of("pep", "pdp", "audit", "catalog").map(instance::pid).toList();
        return Stream.concat(Stream.of(instance.process().pid()), services.stream())
                .distinct()
                .map(Footprint::new)
                .mapToLong(figure)
                .sum();
    }
}
