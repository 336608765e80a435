package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.harness.Instance;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/// How Xokepoint is set up, and how long and large the loads are.
final class Options {
    @Option(names = "--envoy", hidden = true)
    Path envoy = Path.of("envoy");

    @Option(names = "--split", description = "Run the four services as four processes.")
    private boolean split;

    @Option(names = "--java-option", description = "An option for Xokepoint's JVMs, such as a profiler.")
    private List<String> javaOptions = new ArrayList<>();

    @Option(names = "--trace", description = "Export traces, at the default sampling, to a collector that drops them.")
    boolean trace;

    @Option(
            names = "--tls",
            description = "Give Xokepoint's listeners TLS, and its services mutual TLS. Envoy has none.")
    boolean tls;

    @Option(names = "--rounds", description = "Each figure is the median of this many.")
    int rounds = 3;

    @Option(names = "--seconds", description = "The length of a round.")
    private int seconds = 10;

    @Option(names = "--warm-up", description = "Seconds of load for a new instance; later workloads get a quarter.")
    private int warmUp = 40;

    @Option(names = "--trail", description = "The records of the row many-records.")
    int trail = 5_000_000;

    @Option(names = "--soak-minutes", description = "The length of the soak.")
    int soakMinutes = 10;

    @Option(
            names = "--shrink",
            description = "For a quick trial, divide by this the subjects, policy, records, streams and connections"
                    + " of the rows that have many, and the lengths of many-connections and soak.")
    int shrink = 1;

    Duration round() {
        return Duration.ofSeconds(seconds);
    }

    Duration firstWarmUp() {
        return Duration.ofSeconds(warmUp);
    }

    Duration laterWarmUp() {
        return firstWarmUp().dividedBy(4);
    }

    int shrunk(int size) {
        return Math.ceilDiv(size, shrink);
    }

    Instance.Builder settings(String... moreJavaOptions) {
        var settings = Instance.builder()
                .jvmOptions(Stream.concat(javaOptions.stream(), Stream.of(moreJavaOptions))
                        .toArray(String[]::new));
        return split ? settings.split() : settings;
    }
}
