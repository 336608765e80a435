package dev.xokepoint.e2e.bench;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.e2e.bench.Rounds.Contestant;
import dev.xokepoint.e2e.harness.Footprint;
import dev.xokepoint.e2e.harness.Instance;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A long mixed load, with a look at what our processes hold after the warm-up and after each fifth.
final class Soak {
    private static final Set<String> MIX = Set.of("call", "denial", "list", "large-sse");
    private static final int STRETCHES = 5;

    /// The gateway has closed its idle connections to the server by then.
    private static final Duration REST = Duration.ofSeconds(3);

    private Soak() {}

    static void report(Rig rig) throws Exception {
        Stage stage = rig.trackedStage();
        List<Contestant> mix = Workload.ALL.stream()
                .filter(workload -> MIX.contains(workload.name()))
                .map(stage::running)
                .toList();
        Duration stretch = Duration.ofMinutes(rig.options.soakMinutes).dividedBy((long) STRETCHES * rig.options.shrink);
        System.out.printf(
                "%n| After | JVM: resident, MB | Live heap, MB | Direct, MB | Threads | Sockets"
                        + " | Stores: private memory, MB | Threads | Sockets |%n%s|%n",
                "|---".repeat(9));
        double[] first = sampleAfter(mix, rig.options.firstWarmUp(), stage.instance(), true);
        print("The warm-up", "%.1f", first);
        double[] last = first;
        for (int i = 1; i <= STRETCHES; i++) {
            last = sampleAfter(mix, stretch, stage.instance(), i == STRETCHES);
            print(stretch.multipliedBy(i).toSeconds() + " s", "%.1f", last);
        }
        print("Growth", "%+.1f", difference(last, first));
    }

    /// Finding the live heap takes a full collection, which would hide growing garbage, so only the ends have it.
    private static double[] sampleAfter(List<Contestant> mix, Duration duration, Instance instance, boolean collect)
            throws Exception {
        for (Contestant load : mix) {
            load.play(duration.dividedBy(mix.size()));
        }
        Thread.sleep(REST);
        var jvms = new Memory(instance);
        return new double[] {
            jvms.resident() / Memory.MEGABYTE,
            collect ? jvms.liveHeap() / Memory.MEGABYTE : Double.NaN,
            jvms.direct() / Memory.MEGABYTE,
            (double) jvms.sum(jvm -> jvm.status("Threads")),
            (double) jvms.sum(Footprint::sockets),
            // PostgreSQL's shared buffers would count once for each of its processes.
            ofStores(instance, process -> process.status("RssAnon") * 1024) / Memory.MEGABYTE,
            ofStores(instance, process -> process.status("Threads")),
            ofStores(instance, Footprint::sockets)
        };
    }

    private static double ofStores(Instance instance, ToLongFunction<Footprint> figure) {
        return (double) Stream.of("postgres", "openfga")
                .flatMap(store -> Cpu.family(instance.pid(store)))
                .map(process -> new Footprint(process.pid()))
                .mapToLong(figure)
                .sum();
    }

    private static double[] difference(double[] last, double[] first) {
        return IntStream.range(0, last.length)
                .mapToDouble(i -> last[i] - first[i])
                .toArray();
    }

    private static void print(String row, String format, double[] figures) {
        System.out.println(Arrays.stream(figures)
                .mapToObj(figure ->
                        Double.isNaN(figure) ? "" : format.formatted(figure).replace(".0", ""))
                .collect(joining(" | ", "| " + row + " | ", " |")));
    }
}
