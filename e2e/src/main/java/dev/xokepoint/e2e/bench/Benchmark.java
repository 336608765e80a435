package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.bench.Drivers.Driver;
import dev.xokepoint.e2e.harness.Authority;
import dev.xokepoint.e2e.harness.Collector;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "e2e/benchmark",
        description = "Measures Xokepoint and Envoy in turn, against one server and with the same requests.",
        showDefaultValues = true,
        mixinStandardHelpOptions = true)
public final class Benchmark implements Callable<Integer> {
    @Option(names = "--envoy", hidden = true)
    private Path envoyBinary = Path.of("envoy");

    @Option(names = "--split", description = "Run the four services as four processes.")
    private boolean split;

    @Option(names = "--policy", description = "Time changes to a large policy instead of calls.")
    private boolean policy;

    @Option(
            names = "--records",
            arity = "0..1",
            fallbackValue = "5000000",
            description =
                    "Time searches of this many records (5,000,000 unless given), and of a tenth, instead of calls.")
    private int records;

    @Option(names = "--refused", description = "The share of those records that are refusals.")
    private double refused = 0.1;

    @Option(names = "--searches-only", description = "With --records, leave out what reads them all, such as a replay.")
    private boolean searchesOnly;

    @Option(names = "--rounds", description = "Each figure is the median of this many.")
    private int rounds = 3;

    @Option(names = "--seconds", description = "The length of a round.")
    private int seconds = 10;

    @Option(names = "--warm-up", description = "Seconds of load before the first workload; later ones get a quarter.")
    private int warmUp = 40;

    @Option(names = "--java-option", description = "An option for Xokepoint's JVMs, such as a profiler.")
    private List<String> javaOptions = new ArrayList<>();

    @Option(names = "--trace", description = "Export traces, at the default sampling, to a collector that drops them.")
    private boolean trace;

    @Option(
            names = "--tls",
            description = "Give Xokepoint's listeners TLS, and its services mutual TLS. Envoy has none.")
    private boolean tls;

    @Parameters(paramLabel = "WORKLOAD", description = "The rows to run; all without any.")
    private List<String> names = new ArrayList<>();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        List<String> known = Workload.ALL.stream().map(Workload::name).toList();
        if (!known.containsAll(names)) {
            System.err.println("The workloads are " + String.join(", ", known) + ".");
            return 2;
        }
        var settings = Instance.builder().jvmOptions(javaOptions.toArray(String[]::new));
        if (split) {
            settings.split();
        }
        if (records > 0) {
            Investigation.report(settings, records, refused, searchesOnly);
            return 0;
        }
        if (policy) {
            Administration.report(settings);
            return 0;
        }
        Optional<Authority> authority = tls ? Optional.of(secure(settings)) : Optional.empty();
        var exported = new AtomicLong();
        try (CountingServer server = Scenario.server();
                var collector = new Collector((_, spans) -> exported.addAndGet(spans.length));
                Instance instance = (trace
                                ? collector.receiveFrom(settings).environment("OTEL_LOGS_EXPORTER", "none")
                                : settings)
                        .start()) {
            List<String> tokens = Scenario.install(instance, server);
            try (Envoy envoy = Envoy.start(envoyBinary, instance, tokens.getFirst(), server.port());
                    var drivers = new Drivers(instance, tokens, authority)) {
                var meter = new Meter(server, instance, envoy);
                System.out.println(
                        "| Workload | Gateway | CPU a call, µs | Of which | x Envoy | calls/s | p50 ms | p99 ms |");
                System.out.println("|---|---|---|---|---|---|---|---|");
                Duration warming = Duration.ofSeconds(warmUp);
                for (Workload workload : Workload.ALL) {
                    if (names.isEmpty() || names.contains(workload.name())) {
                        Scenario.apply(instance, server, workload.sendsGatewayJwt());
                        measure(
                                meter,
                                workload,
                                drivers.xokepoint(workload),
                                drivers.envoy(workload, envoy.port()),
                                warming);
                        warming = Duration.ofSeconds(warmUp).dividedBy(4);
                    }
                }
            }
        }
        if (trace) {
            System.out.printf("%nThe collector took %,d bytes of spans.%n", exported.get());
        }
        return 0;
    }

    private static Authority secure(Instance.Builder settings) throws IOException, GeneralSecurityException {
        var authority = Authority.create(Files.createTempDirectory("xokepoint-"), "benchmark", "ip:127.0.0.1");
        settings.environment("XOKEPOINT_TLS_CERT_FILE", authority.certificate().toString())
                .environment("XOKEPOINT_TLS_KEY_FILE", authority.key().toString())
                .environment("XOKEPOINT_TLS_CA_FILE", authority.pem().toString())
                .environment("XOKEPOINT_CA_FILE", authority.pem().toString());
        SSLContext.setDefault(authority.context());
        return authority;
    }

    private void measure(Meter meter, Workload workload, Driver xokepoint, Driver envoy, Duration warming)
            throws Exception {
        List<Round> ours = new ArrayList<>();
        List<Round> peer = new ArrayList<>();
        meter.xokepoint(workload, xokepoint, warming);
        for (int round = 0; round < rounds; round++) {
            if (workload.hasPeer()) {
                peer.add(meter.envoy(workload, envoy, Duration.ofSeconds(seconds)));
            }
            ours.add(meter.xokepoint(workload, xokepoint, Duration.ofSeconds(seconds)));
        }
        String parts = ours.getFirst().parts().keySet().stream()
                .map(part -> "%s %.0f"
                        .formatted(
                                part, Round.median(ours, round -> round.parts().getOrDefault(part, 0.0))))
                .collect(Collectors.joining(", "));
        if (peer.isEmpty()) {
            print(workload.name(), "Xokepoint", ours, parts, "");
        } else {
            double ratio = Round.median(ours, Round::cpu) / Round.median(peer, Round::cpu);
            print(workload.name(), "Xokepoint", ours, parts, "%.2f".formatted(ratio));
            print("", "Envoy", peer, "", "");
        }
    }

    private static void print(String workload, String gateway, List<Round> rounds, String parts, String ratio) {
        System.out.printf(
                "| %s | %s | %.0f | %s | %s | %.0f | %.2f | %.2f |%n",
                workload,
                gateway,
                Round.median(rounds, Round::cpu),
                parts,
                ratio,
                Round.median(rounds, Round::perSecond),
                Round.median(rounds, round -> round.millisAt(50)),
                Round.median(rounds, round -> round.millisAt(99)));
    }
}
