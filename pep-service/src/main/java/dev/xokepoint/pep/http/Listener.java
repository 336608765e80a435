package dev.xokepoint.pep.http;

import static java.util.Map.entry;

import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import dev.xokepoint.kit.telemetry.Readiness;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.pep.gateway.Gateway;
import dev.xokepoint.proto.catalog.v1.IssuerServiceGrpc.IssuerServiceStub;
import io.micronaut.context.ApplicationContext;
import io.micronaut.http.server.exceptions.ServerStartupException;
import io.micronaut.http.server.netty.NettyServerCustomizer;
import io.micronaut.runtime.server.EmbeddedServer;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;

/// The HTTP server in front of the gateway.
public final class Listener implements AutoCloseable {
    static final String ENVIRONMENT = "pep";

    private final ApplicationContext context;

    private Listener(ApplicationContext context) {
        this.context = context;
    }

    public static Listener start(
            InetSocketAddress address,
            Gateway gateway,
            IssuerServiceStub issuer,
            Readiness readiness,
            Limits limits,
            Patience patience) {
        var context = ApplicationContext.builder(ENVIRONMENT)
                .deduceEnvironment(false)
                .environmentPropertySource(false)
                .enableDefaultPropertySources(false)
                .banner(false)
                .properties(properties(address, limits))
                .singletons(gateway, issuer, readiness)
                .start();
        context.getBean(NettyServerCustomizer.Registry.class).register(patience);
        try {
            context.getBean(EmbeddedServer.class).start();
        } catch (ServerStartupException e) {
            context.close();
            throw new StartException(
                    "Cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + Words.of(e) + ".",
                    e);
        }
        return new Listener(context);
    }

    private static Map<String, Object> properties(InetSocketAddress address, Limits limits) {
        return Map.ofEntries(
                entry("micronaut.security.enabled", false),
                entry("micronaut.server.host", address.getHostString()),
                entry("micronaut.server.port", address.getPort()),
                entry("micronaut.server.max-request-size", limits.maxRequestBytes()),
                entry("micronaut.server.max-request-buffer-size", limits.maxRequestBytes()),
                entry("micronaut.server.date-header", false),
                // Micronaut's own limit would also end a call that is waiting for its server: see Watchdog.
                entry("micronaut.server.idle-timeout", Duration.ofSeconds(-1)),
                // The gateway judges `Origin` itself.
                entry("micronaut.server.cors.localhost-pass-through", true),
                entry("micronaut.server.netty.compression-threshold", -1),
                entry("micronaut.server.netty.max-header-size", 32_768),
                entry("micronaut.server.netty.max-chunk-size", 1 << 20),
                entry("micronaut.netty.event-loops.parent.num-threads", 1),
                entry("micronaut.netty.event-loops.parent.prefer-native-transport", true),
                entry("micronaut.netty.event-loops.parent.shutdown-quiet-period", "0s"),
                entry(
                        "micronaut.netty.event-loops.default.num-threads",
                        Runtime.getRuntime().availableProcessors()),
                entry("micronaut.netty.event-loops.default.prefer-native-transport", true),
                entry("micronaut.netty.event-loops.default.shutdown-quiet-period", "0s"));
    }

    @Override
    public void close() {
        context.close();
    }
}
