package dev.xokepoint.catalog.admin;

import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import io.micronaut.context.ApplicationContext;
import io.micronaut.http.server.exceptions.ServerStartupException;
import io.micronaut.runtime.server.EmbeddedServer;
import java.net.InetSocketAddress;
import java.util.Map;

/// Serves the admin API from a Micronaut context of its own, since the PEP's may be in the same JVM.
public final class AdminServer {
    static final String ENVIRONMENT = "catalog";

    private static final int DEFAULT_MAX_CONFIG_BYTES = 64 << 20;

    private AdminServer() {}

    public static AutoCloseable start(Settings settings, Operations operations) {
        InetSocketAddress address = settings.listenAddress("ADMIN_LISTEN", "127.0.0.1:8081");
        int maxBytes = settings.positive("MAX_CONFIG_BYTES", DEFAULT_MAX_CONFIG_BYTES);
        ApplicationContext context = ApplicationContext.builder()
                .deduceEnvironment(false)
                .environments(ENVIRONMENT)
                .enableDefaultPropertySources(false)
                .environmentPropertySource(false)
                .banner(false)
                .properties(Map.of(
                        "micronaut.security.enabled",
                        false,
                        "micronaut.server.host",
                        address.getHostString(),
                        "micronaut.server.port",
                        address.getPort(),
                        "micronaut.server.max-request-size",
                        maxBytes,
                        "micronaut.server.max-request-buffer-size",
                        maxBytes,
                        "micronaut.netty.event-loops.default.num-threads",
                        1))
                .singletons(operations)
                .start();
        try {
            context.getBean(EmbeddedServer.class).start();
        } catch (ServerStartupException e) {
            context.close();
            throw new StartException(
                    "Cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + Words.of(e) + ".",
                    e);
        }
        return context;
    }
}
