package dev.xokepoint.http;

import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Tls;
import dev.xokepoint.kit.Words;
import io.micronaut.context.ApplicationContext;
import io.micronaut.http.server.exceptions.ServerStartupException;
import io.micronaut.http.server.netty.NettyHttpServer;
import io.micronaut.http.server.netty.NettyServerCustomizer;
import io.micronaut.runtime.server.EmbeddedServer;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/// A Micronaut server with a context of its own, since services may share a JVM. It serves the controllers that
/// require its `environment`.
///
/// @param setting the one that may give another address than `fallback`
public record HttpListener(String environment, String setting, String fallback, int maxRequestBytes) {
    /// Returns what closes it. A singleton that is a [NettyServerCustomizer] also shapes each connection.
    public ApplicationContext start(Settings settings, Map<String, Object> properties, Object... singletons) {
        var tls = Tls.https(settings);
        InetSocketAddress address = settings.listenAddress(setting, fallback, tls.isPresent());
        var all = new HashMap<>(common(address));
        all.putAll(properties);
        var context = ApplicationContext.builder(environment)
                .deduceEnvironment(false)
                .environmentPropertySource(false)
                .enableDefaultPropertySources(false)
                .banner(false)
                .properties(all)
                .singletons(singletons)
                .start();
        var customizers = context.getBean(NettyServerCustomizer.Registry.class);
        Stream.concat(Stream.of(new Connections(tls, settings.telemetry().readiness())), Stream.of(singletons))
                .filter(NettyServerCustomizer.class::isInstance)
                .forEach(customizer -> customizers.register((NettyServerCustomizer) customizer));
        try {
            var server = (NettyHttpServer) context.getBean(EmbeddedServer.class).start();
            settings.lifecycle().onDrain(server::shutdownGracefully);
            return context;
        } catch (ServerStartupException e) {
            context.close();
            throw new StartException(
                    "Cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + Words.of(e) + ".",
                    e);
        }
    }

    private Map<String, Object> common(InetSocketAddress address) {
        return Map.of(
                "micronaut.security.enabled",
                false,
                "micronaut.server.host",
                address.getHostString(),
                "micronaut.server.port",
                address.getPort(),
                "micronaut.server.max-request-size",
                maxRequestBytes,
                "micronaut.server.max-request-buffer-size",
                maxRequestBytes,
                "micronaut.netty.event-loops.parent.num-threads",
                1,
                "micronaut.netty.event-loops.parent.shutdown-quiet-period",
                "0s",
                "micronaut.netty.event-loops.default.num-threads",
                1,
                "micronaut.netty.event-loops.default.shutdown-quiet-period",
                "0s");
    }
}
