package dev.xokepoint.pep.http;

import static java.util.Map.entry;

import dev.xokepoint.http.HttpListener;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.telemetry.Readiness;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.pep.gateway.Gateway;
import dev.xokepoint.proto.catalog.v1.IssuerServiceGrpc.IssuerServiceStub;
import java.time.Duration;
import java.util.Map;

/// The HTTP server in front of the gateway.
public final class Listener {
    static final String ENVIRONMENT = "pep";
    private static final Map<String, Object> PROPERTIES = Map.ofEntries(
            entry("micronaut.server.date-header", false),
            // Micronaut's own limit would also end a call that is waiting for its server: see Watchdog.
            entry("micronaut.server.idle-timeout", Duration.ofSeconds(-1)),
            // The gateway judges `Origin` itself.
            entry("micronaut.server.cors.localhost-pass-through", true),
            entry("micronaut.server.netty.compression-threshold", -1),
            entry("micronaut.server.netty.max-header-size", 32_768),
            entry("micronaut.server.netty.max-chunk-size", 1 << 20),
            entry("micronaut.netty.event-loops.parent.prefer-native-transport", true),
            entry(
                    "micronaut.netty.event-loops.default.num-threads",
                    Runtime.getRuntime().availableProcessors()),
            entry("micronaut.netty.event-loops.default.prefer-native-transport", true));

    private Listener() {}

    /// Returns what closes it.
    public static Runnable start(
            Settings settings, Gateway gateway, IssuerServiceStub issuer, Readiness readiness, Limits limits) {
        return new HttpListener(ENVIRONMENT, "GATEWAY_LISTEN", "127.0.0.1:8080", limits.maxRequestBytes())
                .start(settings, PROPERTIES, gateway, issuer, readiness, Patience.of(settings))::close;
    }
}
