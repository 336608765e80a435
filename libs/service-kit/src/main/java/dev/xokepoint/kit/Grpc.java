package dev.xokepoint.kit;

import static java.util.stream.Collectors.toSet;

import io.grpc.BindableService;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/// One service's gRPC channels and listeners. An address is `host:port`, or `in-process:NAME` between
/// services that share a JVM.
///
/// Handlers and callbacks run on the transport's thread, or the caller's, so they must never block.
/// No call is retried, and a call to a service whose instances all refuse connections fails at once.
public final class Grpc implements AutoCloseable {
    public static final String IN_PROCESS = "in-process:";
    /// A snapshot or a tool list can be as large as the policy.
    static final int MAX_MESSAGE_BYTES = 512 << 20;
    static final int WINDOW_BYTES = 4 << 20;

    private final Settings settings;
    private final EventLoopGroup loop;
    private final Channels channels;
    private final Listeners listeners;

    public Grpc(Settings settings, Role self) {
        this.settings = settings;
        loop = new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory(self.word() + "-grpc", true), NioIoHandler.newFactory());
        channels = new Channels(settings, loop);
        listeners = new Listeners(settings, self, loop);
    }

    /// The thread that serves this service's channels. What is sent from it needs no hand-over.
    public ScheduledExecutorService loop() {
        return loop.next();
    }

    /// A channel to another service, with this one's credential.
    public ManagedChannel channelTo(Role target) {
        return channels.toService(target);
    }

    /// A channel to what is no service of ours. Its addresses start with `https://` for TLS.
    public ManagedChannel channel(String addressSetting, String bearer) {
        return channels.toStore(addressSetting, bearer);
    }

    /// Completes once each channel made so far has connected. Until then, a call on it may fail at once.
    public CompletableFuture<?> connected() {
        return channels.connected();
    }

    /// A method that `callers` leaves out is open to nobody.
    public void serve(BindableService service, Map<MethodDescriptor<?, ?>, Set<Role>> callers) {
        serve(List.of(service), callers);
    }

    public void serve(List<BindableService> services, Map<MethodDescriptor<?, ?>, Set<Role>> callers) {
        serve(services, callers, Gateways.NONE);
    }

    public void serve(
            List<BindableService> services, Map<MethodDescriptor<?, ?>, Set<Role>> callers, Gateways gateways) {
        Set<String> methods = Stream.concat(callers.keySet().stream(), gateways.methods().stream())
                .map(MethodDescriptor::getFullMethodName)
                .collect(toSet());
        listeners.open(services, methods, new RoleCheck(settings, callers, gateways));
    }

    @Override
    public void close() {
        listeners.close();
        channels.close();
        var _ = loop.shutdownGracefully(100, 1000, TimeUnit.MILLISECONDS);
    }
}
