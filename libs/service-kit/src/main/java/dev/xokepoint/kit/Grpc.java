package dev.xokepoint.kit;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.xokepoint.kit.telemetry.ServedCalls;
import io.grpc.BindableService;
import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerBuilder;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/// One service's gRPC channels and listeners. An address is `host:port`, or `in-process:NAME` between
/// services that share a JVM.
///
/// Handlers and callbacks run on the transport's thread, or the caller's, so they must never block.
/// No call is retried, and a call to a service that refuses connections fails at once.
public final class Grpc implements AutoCloseable {
    public static final String IN_PROCESS = "in-process:";

    /// A snapshot or a tool list can be as large as the policy.
    private static final int MAX_MESSAGE_BYTES = 512 << 20;

    private static final int WINDOW_BYTES = 4 << 20;

    private final Settings settings;
    private final Role self;
    private final EventLoopGroup loop;
    private final List<ManagedChannel> channels = new CopyOnWriteArrayList<>();
    private final List<Server> servers = new CopyOnWriteArrayList<>();

    public Grpc(Settings settings, Role self) {
        this.settings = settings;
        this.self = self;
        loop = new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory(self.word() + "-grpc", true), NioIoHandler.newFactory());
        var _ = loop.scheduleWithFixedDelay(this::reconnect, 500, 500, TimeUnit.MILLISECONDS);
    }

    /// The thread that serves this service's channels. What is sent from it needs no hand-over.
    public ScheduledExecutorService loop() {
        return loop.next();
    }

    /// A channel to another service, with this one's credential.
    public ManagedChannel channelTo(Role target) {
        return channel(target.addressSetting(), settings.require("CREDENTIAL"));
    }

    public ManagedChannel channel(String addressSetting, String bearer) {
        var headers = new Metadata();
        headers.put(RoleCheck.AUTHORIZATION, RoleCheck.BEARER + bearer);
        ManagedChannel channel = channelBuilder(addressSetting)
                .directExecutor()
                .disableRetry()
                .maxInboundMessageSize(MAX_MESSAGE_BYTES)
                .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
                .build();
        channels.add(channel);
        channel.getState(true);
        return channel;
    }

    private ManagedChannelBuilder<?> channelBuilder(String setting) {
        String address = settings.require(setting);
        if (address.startsWith(IN_PROCESS)) {
            return InProcessChannelBuilder.forName(address).scheduledExecutorService(loop);
        }
        var target = settings.plaintextAddress(setting, address);
        return NettyChannelBuilder.forAddress(target.getHost(), target.getPort())
                .eventLoopGroup(loop)
                .channelType(NioSocketChannel.class)
                // A fixed window spares the ping that would measure the link after each answer.
                .flowControlWindow(WINDOW_BYTES)
                // A peer that vanished without closing would otherwise hold its calls until TCP gives up.
                .keepAliveTime(30, TimeUnit.SECONDS)
                .keepAliveTimeout(10, TimeUnit.SECONDS)
                .usePlaintext();
    }

    /// Completes once each channel made so far has connected. Until then, a call on it may fail at once.
    public CompletableFuture<?> connected() {
        return CompletableFuture.allOf(channels.stream().map(Grpc::connected).toArray(CompletableFuture[]::new));
    }

    private static CompletableFuture<?> connected(ManagedChannel channel) {
        var connected = new CompletableFuture<ManagedChannel>();
        watch(channel, connected);
        return connected;
    }

    private static void watch(ManagedChannel channel, CompletableFuture<ManagedChannel> connected) {
        ConnectivityState state = channel.getState(true);
        if (state == ConnectivityState.READY) {
            connected.complete(channel);
        } else {
            channel.notifyWhenStateChanged(state, () -> watch(channel, connected));
        }
    }

    /// gRPC's own back-off grows to two minutes, all of which would be outage.
    private void reconnect() {
        for (ManagedChannel channel : channels) {
            if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
                channel.resetConnectBackoff();
            }
        }
    }

    /// Serves on each address of this service's `_LISTEN` setting. A method that `callers` leaves out
    /// is open to nobody.
    public void serve(BindableService service, Map<MethodDescriptor<?, ?>, Set<Role>> callers) {
        serve(List.of(service), callers);
    }

    public void serve(List<BindableService> services, Map<MethodDescriptor<?, ?>, Set<Role>> callers) {
        var open = new HashMap<>(callers);
        open.put(
                HealthGrpc.getCheckMethod(),
                callers.values().stream().flatMap(Set::stream).collect(toSet()));
        var check = new RoleCheck(settings, open);
        var telemetry = settings.telemetry();
        var served = new ServedCalls(
                telemetry,
                callers.keySet().stream()
                        .map(MethodDescriptor::getFullMethodName)
                        .collect(toSet()));
        for (String address : Splitter.on(',').trimResults().split(settings.require(self.listenSetting()))) {
            try {
                servers.add(serverBuilder(address)
                        .directExecutor()
                        .maxInboundMessageSize(MAX_MESSAGE_BYTES)
                        .addServices(services.stream()
                                .map(BindableService::bindService)
                                .toList())
                        .addService(new Health(telemetry.readiness()))
                        .addStreamTracerFactory(served)
                        .intercept(check)
                        .build()
                        .start());
            } catch (IOException e) {
                throw new StartException("Cannot listen on " + address + ": " + Words.of(e) + ".", e);
            }
        }
    }

    private ServerBuilder<?> serverBuilder(String address) {
        if (address.startsWith(IN_PROCESS)) {
            return InProcessServerBuilder.forName(address).scheduledExecutorService(loop);
        }
        var local = settings.plaintextAddress(self.listenSetting(), address);
        return NettyServerBuilder.forAddress(new InetSocketAddress(local.getHost(), local.getPort()))
                .flowControlWindow(WINDOW_BYTES)
                .permitKeepAliveTime(10, TimeUnit.SECONDS);
    }

    @Override
    public void close() {
        servers.forEach(Server::shutdownNow);
        channels.forEach(ManagedChannel::shutdownNow);
        var _ = loop.shutdownGracefully(100, 1000, TimeUnit.MILLISECONDS);
    }
}
