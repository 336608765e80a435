package dev.xokepoint.kit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Splitter;
import dev.xokepoint.kit.telemetry.ServedCalls;
import io.grpc.BindableService;
import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.ServerBuilder;
import io.grpc.ServerCredentials;
import io.grpc.TlsServerCredentials;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;

/// Where a service takes gRPC calls: each address of its `_LISTEN` setting.
final class Listeners {
    /// For balancers to hear that this instance is leaving. A call that they sent meanwhile is never sent again.
    private static final long NOTICE_MILLIS = 500;

    private final Settings settings;
    private final Role self;
    private final ScheduledExecutorService loop;
    private final List<Server> all = new CopyOnWriteArrayList<>();

    Listeners(Settings settings, Role self, ScheduledExecutorService loop) {
        this.settings = settings;
        this.self = self;
        this.loop = loop;
    }

    void open(List<BindableService> services, Set<String> methods, RoleCheck check) {
        var telemetry = settings.telemetry();
        var health = new Health(telemetry.readiness());
        var served = new ServedCalls(telemetry, methods);
        settings.lifecycle().started().thenRun(health::start);
        settings.lifecycle().onDrain(() -> drain(health));
        for (String address : Splitter.on(',').trimResults().split(settings.require(self.listenSetting()))) {
            try {
                all.add(builder(address)
                        .directExecutor()
                        .maxInboundMessageSize(Grpc.MAX_MESSAGE_BYTES)
                        .addServices(services.stream()
                                .map(BindableService::bindService)
                                .toList())
                        .addService(health)
                        .addStreamTracerFactory(served)
                        .addStreamTracerFactory(new StrangersLimit())
                        .intercept(check)
                        .build()
                        .start());
            } catch (IOException e) {
                throw new StartException("Cannot listen on " + address + ": " + Words.of(e) + ".", e);
            }
        }
    }

    private ServerBuilder<?> builder(String address) {
        if (address.startsWith(Grpc.IN_PROCESS)) {
            return InProcessServerBuilder.forName(address).scheduledExecutorService(loop);
        }
        Optional<ServerCredentials> tls = settings.tls()
                .map(own -> TlsServerCredentials.newBuilder()
                        .keyManager(own.identity())
                        .trustManager(own.peers())
                        .clientAuth(TlsServerCredentials.ClientAuth.OPTIONAL)
                        .build());
        var local = settings.address(self.listenSetting(), address, tls.isPresent());
        return NettyServerBuilder.forAddress(
                        new InetSocketAddress(local.getHost(), local.getPort()),
                        tls.orElseGet(InsecureServerCredentials::create))
                .flowControlWindow(Grpc.WINDOW_BYTES)
                .permitKeepAliveTime(5, SECONDS)
                // A follower that vanished would otherwise make every change wait for it.
                .keepAliveTime(30, SECONDS);
    }

    private CompletableFuture<?> drain(Health health) {
        var afterNotice = CompletableFuture.delayedExecutor(
                health.end() ? NOTICE_MILLIS : 0, MILLISECONDS, Thread::startVirtualThread);
        return CompletableFuture.runAsync(
                () -> {
                    all.forEach(Server::shutdown);
                    settings.lifecycle().closedToCalls().complete(true);
                    try {
                        for (Server server : all) {
                            server.awaitTermination();
                        }
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                },
                afterNotice);
    }

    void close() {
        all.forEach(Server::shutdownNow);
    }
}
