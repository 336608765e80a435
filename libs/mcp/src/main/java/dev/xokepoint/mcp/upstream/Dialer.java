package dev.xokepoint.mcp.upstream;

import com.google.common.base.Suppliers;
import dev.xokepoint.kit.Trust;
import dev.xokepoint.mcp.upstream.Endpoint.Origin;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.IoEventLoop;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.resolver.dns.DnsNameResolver;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.Future;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;

/// Opens HTTP/1.1 connections on one event loop, without ever blocking it on DNS.
final class Dialer {
    private static final int CONNECT_MILLIS = 5_000;
    private static final Supplier<SslContext> TLS =
            Suppliers.memoize(() -> tlsContext(SslContextBuilder.forClient().trustManager(Trust.managers())));

    private final EventLoop loop;
    private final Supplier<SslContext> trust;
    private final Class<? extends SocketChannel> socketType;
    private final Supplier<DnsNameResolver> names;

    Dialer(EventLoop loop) {
        this(loop, TLS);
    }

    Dialer(EventLoop loop, Supplier<SslContext> trust) {
        this.trust = trust;
        this.loop = loop;
        boolean epoll = loop instanceof IoEventLoop io && io.isIoType(EpollIoHandler.class);
        socketType = epoll ? EpollSocketChannel.class : NioSocketChannel.class;
        names = Suppliers.memoize(() -> new DnsNameResolverBuilder(loop)
                .datagramChannelType(epoll ? EpollDatagramChannel.class : NioDatagramChannel.class)
                .socketChannelType(socketType)
                .build());
    }

    /// Completes once the connection is ready for a request, with TLS verified.
    CompletableFuture<Channel> dial(Origin origin) {
        var ready = new CompletableFuture<Channel>();
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(origin.host());
        Future<List<InetAddress>> found =
                literal == null ? names.get().resolveAll(origin.host()) : loop.newSucceededFuture(List.of(literal));
        var _ = found.addListener(_ -> {
            if (found.isSuccess()) {
                connect(origin, found.getNow(), ready);
            } else {
                ready.completeExceptionally(found.cause());
            }
        });
        return ready;
    }

    /// A name such as `localhost` has several addresses, and a server may listen on only one.
    private void connect(Origin origin, List<InetAddress> addresses, CompletableFuture<Channel> ready) {
        ChannelFuture attempt = new Bootstrap()
                .group(loop)
                .channel(socketType)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
                .handler(new HttpClientCodec(
                        new HttpDecoderConfig().setMaxHeaderSize(65_536).setMaxChunkSize(Integer.MAX_VALUE),
                        false,
                        false))
                .connect(addresses.getFirst(), origin.port());
        var _ = attempt.addListener(_ -> {
            if (attempt.isSuccess()) {
                secure(origin, attempt.channel(), ready);
            } else if (addresses.size() > 1) {
                connect(origin, addresses.subList(1, addresses.size()), ready);
            } else {
                ready.completeExceptionally(attempt.cause());
            }
        });
    }

    private void secure(Origin origin, Channel channel, CompletableFuture<Channel> ready) {
        channel.pipeline().addLast(new Connection(channel));
        if (!origin.tls()) {
            ready.complete(channel);
            return;
        }
        var tls = trust.get().newHandler(channel.alloc(), origin.host(), origin.port());
        channel.pipeline().addFirst(tls);
        var _ = tls.handshakeFuture().addListener(handshake -> {
            if (handshake.isSuccess()) {
                ready.complete(channel);
            } else {
                ready.completeExceptionally(handshake.cause());
            }
        });
    }

    static SslContext tlsContext(SslContextBuilder client) {
        try {
            return client.endpointIdentificationAlgorithm("HTTPS").build();
        } catch (SSLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
