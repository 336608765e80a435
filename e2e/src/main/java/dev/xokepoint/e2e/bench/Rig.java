package dev.xokepoint.e2e.bench;

import com.google.common.io.Closer;
import dev.xokepoint.e2e.harness.Authority;
import dev.xokepoint.e2e.harness.Collector;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;

/// Starts the servers and instances that some rows need, and ends them all.
final class Rig implements Closeable {
    final Options options;

    private final Closer started = Closer.create();
    private final Map<Upstream, CountingServer> servers = new EnumMap<>(Upstream.class);
    private final Optional<Authority> tls;

    Rig(Options options) throws IOException, GeneralSecurityException {
        this.options = options;
        tls = options.tls
                ? Optional.of(Authority.create(Files.createTempDirectory("xokepoint-"), "benchmark", "ip:127.0.0.1"))
                : Optional.empty();
        tls.map(Authority::context).ifPresent(SSLContext::setDefault);
    }

    <T> T own(T thing, Consumer<T> end) {
        started.register(() -> end.accept(thing));
        return thing;
    }

    CountingServer server(Upstream upstream) {
        return servers.computeIfAbsent(upstream, _ -> own(upstream.start(), CountingServer::close));
    }

    /// Of all servers.
    long runs() {
        return servers.values().stream().mapToLong(CountingServer::runs).sum();
    }

    Stage stage() throws IOException, SQLException {
        return stage(options.settings());
    }

    /// One whose [Memory] can be read in full.
    Stage trackedStage() throws IOException, SQLException {
        return stage(options.settings("-XX:NativeMemoryTracking=summary"));
    }

    Stage stage(Instance.Builder settings) throws IOException, SQLException {
        tls.ifPresent(authority -> secure(settings, authority));
        if (options.trace) {
            trace(settings);
        }
        Instance instance = own(settings.start(), Instance::close);
        var scenario = new Scenario(instance, this);
        var drivers = own(new Drivers(instance, scenario.tokens("triage", Scenario.SERVER), tls), Drivers::close);
        return new Stage(
                instance,
                scenario,
                drivers,
                new Meter(this, instance, started.register(new Ledger(instance)), new HashMap<>()));
    }

    private static void secure(Instance.Builder settings, Authority authority) {
        settings.environment("XOKEPOINT_TLS_CERT_FILE", authority.certificate().toString())
                .environment("XOKEPOINT_TLS_KEY_FILE", authority.key().toString())
                .environment("XOKEPOINT_TLS_CA_FILE", authority.pem().toString())
                .environment("XOKEPOINT_CA_FILE", authority.pem().toString());
    }

    private void trace(Instance.Builder settings) throws IOException {
        AtomicLong exported = own(
                new AtomicLong(),
                bytes -> System.out.printf("%nThe collector took %,d bytes of spans.%n", bytes.get()));
        own(new Collector((_, spans) -> exported.addAndGet(spans.length)), Collector::close)
                .receiveFrom(settings)
                .environment("OTEL_LOGS_EXPORTER", "none");
    }

    @Override
    public void close() throws IOException {
        started.close();
    }
}
