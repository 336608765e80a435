package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.bench.Load.Pace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/// 2,000 connections for a minute, with a light load before and 5 s after.
final class ManyConnections {
    private static final Pace LIGHT = Pace.fixed(16, 200);
    private static final Duration RECOVERY = Duration.ofSeconds(5);

    private ManyConnections() {}

    static void report(Rig rig) throws Exception {
        Options options = rig.options;
        Stage stage = rig.stage();
        var memory = new Memory(stage.instance());
        int connections = options.shrunk(2000);
        Driver light = stage.drivers().calling(LIGHT);
        Driver crowd = stage.drivers().calling(Pace.closed(connections));
        stage.running(Workload.CALL).play(options.firstWarmUp());
        stage.running(light).play(options.laterWarmUp());
        Round before = stage.running(light).play(options.round());
        long peakBefore = memory.peakResident();
        // As one round, so that counting the records does not lengthen the pause.
        List<Load.Result> loads = stage.running(duration -> () -> {
                    var both = new ArrayList<>(crowd.prepare(duration).call());
                    Thread.sleep(RECOVERY);
                    both.addAll(light.prepare(options.round()).call());
                    return both;
                })
                .play(Duration.ofSeconds(options.shrunk(60)))
                .loads();
        System.out.printf("%n| Load | Calls | calls/s | p50 ms | p99 ms | Slowest, ms |%n%s|%n", "|---".repeat(6));
        print("Light, before", before.loads().getFirst());
        print("%,d connections".formatted(connections), loads.getFirst());
        print("Light, 5 s later", loads.getLast());
        System.out.printf(
                "%nPeak resident memory of the JVM: %.0f MB before, and %.0f MB after%n",
                peakBefore / Memory.MEGABYTE, memory.peakResident() / Memory.MEGABYTE);
    }

    private static void print(String name, Load.Result load) {
        System.out.printf(
                "| %s | %d | %.0f | %.2f | %.2f | %.0f |%n",
                name, load.answers(), load.perSecond(), load.millisAt(50), load.millisAt(99), load.millisAt(100));
    }
}
