package dev.xokepoint.http;

import dev.xokepoint.kit.telemetry.Readiness;
import io.micronaut.http.netty.channel.ChannelPipelineCustomizer;
import io.micronaut.http.server.netty.NettyServerCustomizer;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.ssl.SslHandler;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;

/// Gives each connection its TLS, and asks its client to leave once the service is stopping.
record Connections(Optional<SSLContext> tls, Readiness readiness) implements NettyServerCustomizer {
    @Override
    public NettyServerCustomizer specializeForChannel(Channel channel, ChannelRole role) {
        if (role != ChannelRole.CONNECTION) {
            return this;
        }
        return new NettyServerCustomizer() {
            @Override
            public void onInitialPipelineBuilt() {
                channel.pipeline().addAfter(ChannelPipelineCustomizer.HANDLER_HTTP_SERVER_CODEC, null, new Parting());
                tls.ifPresent(context -> {
                    SSLEngine engine = context.createSSLEngine();
                    engine.setUseClientMode(false);
                    channel.pipeline().addFirst(new SslHandler(engine), new FailedHandshakes());
                });
            }
        };
    }

    /// A busy connection that the server closed could lose the request that was on its way.
    private final class Parting extends ChannelOutboundHandlerAdapter {
        @Override
        public void write(ChannelHandlerContext context, Object part, ChannelPromise promise) {
            if (readiness.isStopping() && part instanceof HttpResponse head) {
                head.headers().set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
            }
            var _ = context.write(part, promise);
        }
    }

    /// Any stranger can cause one, so it must not reach the log.
    private static final class FailedHandshakes extends ChannelInboundHandlerAdapter {
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
            if (failure instanceof SSLException || failure.getCause() instanceof SSLException) {
                var _ = context.close();
            } else {
                context.fireExceptionCaught(failure);
            }
        }
    }
}
