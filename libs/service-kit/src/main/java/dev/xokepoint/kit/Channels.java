package dev.xokepoint.kit;

import com.google.common.base.Splitter;
import io.grpc.ChannelCredentials;
import io.grpc.ConnectivityState;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.stub.MetadataUtils;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/// A service's outgoing gRPC channels. Each goes round the instances that its setting names.
final class Channels {
    private static final String HTTPS = "https://";
    private static final Map<String, ?> ONLY_THOSE_TAKING_CALLS =
            Map.of("healthCheckConfig", Map.of("serviceName", ""));

    private final Settings settings;
    private final EventLoopGroup loop;
    private final List<ManagedChannel> all = new CopyOnWriteArrayList<>();

    Channels(Settings settings, EventLoopGroup loop) {
        this.settings = settings;
        this.loop = loop;
        // gRPC's own back-off grows to two minutes, in which an instance that is back would go unused.
        var _ = loop.scheduleWithFixedDelay(
                () -> all.forEach(ManagedChannel::resetConnectBackoff), 500, 500, TimeUnit.MILLISECONDS);
    }

    ManagedChannel toService(Role target) {
        String setting = target.addressSetting();
        String addresses = settings.require(setting);
        Optional<ChannelCredentials> tls = settings.tls()
                .map(own -> TlsChannelCredentials.newBuilder()
                        .keyManager(own.identity())
                        .trustManager(own.peers())
                        .build());
        return open(builder(setting, addresses, tls, ONLY_THOSE_TAKING_CALLS), settings.require("CREDENTIAL"));
    }

    ManagedChannel toStore(String setting, String bearer) {
        String addresses = settings.require(setting);
        var tls = TlsChannelCredentials.newBuilder();
        Optional.ofNullable(Trust.managers()).ifPresent(added -> tls.trustManager(added.getTrustManagers()));
        Optional<ChannelCredentials> wanted = addresses.startsWith(HTTPS) ? Optional.of(tls.build()) : Optional.empty();
        return open(builder(setting, addresses.replace(HTTPS, ""), wanted, Map.of()), bearer);
    }

    private ManagedChannelBuilder<?> builder(
            String setting, String addresses, Optional<ChannelCredentials> tls, Map<String, ?> configuration) {
        if (addresses.startsWith(Grpc.IN_PROCESS)) {
            return InProcessChannelBuilder.forName(addresses).scheduledExecutorService(loop);
        }
        var names = Splitter.on(',')
                .trimResults()
                .splitToStream(addresses)
                .map(address -> settings.address(setting, address, tls.isPresent()))
                .toList();
        return NettyChannelBuilder.forTarget(Instances.target(), tls.orElseGet(InsecureChannelCredentials::create))
                .setNameResolverArg(Instances.NAMES, names)
                .defaultLoadBalancingPolicy("round_robin")
                .defaultServiceConfig(configuration)
                .eventLoopGroup(loop)
                .channelType(NioSocketChannel.class)
                // A fixed window spares the ping that would measure the link after each answer.
                .flowControlWindow(Grpc.WINDOW_BYTES)
                // A peer that vanished without closing would otherwise get its share of calls until TCP gives up.
                .keepAliveTime(10, TimeUnit.SECONDS)
                .keepAliveTimeout(10, TimeUnit.SECONDS);
    }

    private ManagedChannel open(ManagedChannelBuilder<?> builder, String bearer) {
        var headers = new Metadata();
        headers.put(RoleCheck.AUTHORIZATION, Credentials.BEARER + bearer);
        ManagedChannel channel = builder.directExecutor()
                .disableRetry()
                .maxInboundMessageSize(Grpc.MAX_MESSAGE_BYTES)
                .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
                .build();
        all.add(channel);
        channel.getState(true);
        return channel;
    }

    CompletableFuture<?> connected() {
        return CompletableFuture.allOf(all.stream()
                .map(channel -> watch(channel, new CompletableFuture<>()))
                .toArray(CompletableFuture[]::new));
    }

    private static CompletableFuture<?> watch(ManagedChannel channel, CompletableFuture<Boolean> connected) {
        ConnectivityState state = channel.getState(true);
        if (state == ConnectivityState.READY) {
            connected.complete(true);
        } else {
            channel.notifyWhenStateChanged(state, () -> {
                var _ = watch(channel, connected);
            });
        }
        return connected;
    }

    void close() {
        all.forEach(ManagedChannel::shutdownNow);
    }
}
