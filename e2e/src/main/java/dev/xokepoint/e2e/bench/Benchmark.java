package dev.xokepoint.e2e.bench;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "e2e/benchmark",
        description = "Measures Xokepoint and Envoy in turn, against one server and with the same requests.",
        showDefaultValues = true,
        mixinStandardHelpOptions = true)
public final class Benchmark implements Callable<Integer> {
    private static final List<String> MAIN_ROWS = List.of(
            "call",
            "call-alone",
            "large-json",
            "large-sse",
            Comparison.COLD,
            "call-split",
            Scale.POLICY,
            Scale.RECORDS,
            Scale.CHANGES,
            "streams");
    private static final List<String> WORKLOADS =
            Workload.ALL.stream().map(Workload::name).toList();
    private static final List<String> ENDURANCE = List.of("many-connections", "isolation", "soak");

    /// Rows that share their instances.
    private interface Part {
        void report(Rig rig) throws Exception;
    }

    @Mixin
    private Options options = new Options();

    @Option(names = "--workloads", description = "Run every kind of request, small and large.")
    private boolean workloads;

    @Option(names = "--endurance", description = "Run many-connections, isolation and soak.")
    private boolean endurance;

    @Option(names = "--policy", description = "Time every command and page with a large policy, instead of calls.")
    private boolean policy;

    @Option(
            names = "--records",
            arity = "0..1",
            fallbackValue = "5000000",
            description =
                    "Time searches of this many records (5,000,000 unless given), and of a tenth, instead of calls.")
    private int records;

    @Option(names = "--refused", description = "The share of those records that are refusals.")
    private double refused = MadeUpTrail.REFUSED;

    @Option(names = "--searches-only", description = "With --records, leave out what reads them all, such as a replay.")
    private boolean searchesOnly;

    @Parameters(paramLabel = "ROW", description = "The rows to run; the main ones without any.")
    private List<String> names = new ArrayList<>();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        List<String> known = Stream.of(MAIN_ROWS, WORKLOADS, ENDURANCE)
                .flatMap(List::stream)
                .distinct()
                .toList();
        if (!known.containsAll(names)) {
            System.err.println("The rows are " + String.join(", ", known) + ".");
            return 2;
        }
        if (records > 0) {
            Investigation.report(options.settings(), records, refused, searchesOnly);
            return 0;
        }
        if (policy) {
            Administration.report(options.settings());
            return 0;
        }
        names.addAll(workloads ? WORKLOADS : List.of());
        names.addAll(endurance ? ENDURANCE : List.of());
        Set<String> rows = new LinkedHashSet<>(names.isEmpty() ? MAIN_ROWS : names);
        run(
                rows,
                Stream.concat(WORKLOADS.stream(), Stream.of(Comparison.COLD)).toList(),
                rig -> new Comparison(rig, rig.stage(), "").report(rows));
        run(
                rows,
                List.of("call-split"),
                rig -> new Comparison(rig, rig.stage(options.settings().split()), "-split").report(Set.of("call")));
        run(rows, List.of(Scale.POLICY, Scale.RECORDS, Scale.CHANGES), rig -> Scale.report(rig, rows));
        run(rows, List.of("streams"), OpenStreams::report);
        run(rows, List.of("many-connections"), ManyConnections::report);
        run(rows, List.of("isolation"), Isolation::report);
        run(rows, List.of("soak"), Soak::report);
        return 0;
    }

    private void run(Set<String> wanted, Collection<String> rows, Part part) throws Exception {
        if (!Collections.disjoint(wanted, rows)) {
            try (var rig = new Rig(options)) {
                part.report(rig);
            }
        }
    }
}
