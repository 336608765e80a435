package dev.xokepoint.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.HdrHistogram.Histogram;

/// Connections that each send their next request when the last is answered. Unlike wrk, it checks every
/// answer and waits for the last ones, so that its count can be compared exactly.
final class Load {
    private static final int CHECKED_BYTES = 160;

    record Target(int port, Optional<SSLContext> tls) {}

    /// `latency` is in microseconds, with an entry for each answer.
    record Result(Histogram latency, Duration took) {
        long answers() {
            return latency.getTotalCount();
        }
    }

    private final List<ByteBuf> requests;
    private final String expected;
    private final long end;
    private final Histogram latency = new Histogram(3);
    private final CompletableFuture<Boolean> done = new CompletableFuture<>();
    private int next;
    private int open;

    private Load(List<ByteBuf> requests, String expected, int connections, long end) {
        this.requests = requests;
        this.expected = expected;
        this.end = end;
        open = connections;
    }

    /// Throws unless every answer is a 200 with `expected` near its start.
    static Result run(Target target, List<ByteBuf> requests, String expected, int connections, Duration duration) {
        EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
        try {
            long start = System.nanoTime();
            var load = new Load(requests, expected, connections, start + duration.toNanos());
            var bootstrap = new Bootstrap()
                    .group(loop)
                    .channel(NioSocketChannel.class)
                    .handler(new ChannelInitializer<>() {
                        @Override
                        protected void initChannel(Channel channel) {
                            target.tls().map(SSLContext::createSSLEngine).ifPresent(engine -> {
                                engine.setUseClientMode(true);
                                channel.pipeline().addLast(new SslHandler(engine));
                            });
                            channel.pipeline()
                                    .addLast(new HttpResponseDecoder(4096, 8192, 1 << 20), load.new Connection());
                        }
                    });
            for (int i = 0; i < connections; i++) {
                bootstrap
                        .connect(InetAddress.getLoopbackAddress(), target.port())
                        .syncUninterruptibly();
            }
            load.done.orTimeout(duration.toSeconds() + 60, TimeUnit.SECONDS).join();
            return new Result(load.latency, Duration.ofNanos(System.nanoTime() - start));
        } finally {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
        }
    }

    private final class Connection extends SimpleChannelInboundHandler<HttpObject> {
        private final StringBuilder start = new StringBuilder();
        private long sentAt;
        private int status;

        @Override
        public void channelActive(ChannelHandlerContext connection) {
            send(connection);
        }

        private void send(ChannelHandlerContext connection) {
            sentAt = System.nanoTime();
            if (sentAt - end < 0) {
                start.setLength(0);
                var _ = connection.writeAndFlush(
                        requests.get(next++ % requests.size()).retainedDuplicate());
            } else if (--open == 0) {
                done.complete(true);
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext connection, HttpObject part) {
            if (part instanceof HttpResponse head) {
                status = head.status().code();
            }
            if (part instanceof HttpContent chunk && start.length() < CHECKED_BYTES) {
                ByteBuf bytes = chunk.content();
                start.append(bytes.getCharSequence(
                        bytes.readerIndex(), Math.min(bytes.readableBytes(), CHECKED_BYTES), UTF_8));
            }
            if (part instanceof LastHttpContent) {
                if (status != 200 || start.indexOf(expected) < 0) {
                    throw new IllegalStateException("A call was answered with " + status + " " + start);
                }
                latency.recordValue((System.nanoTime() - sentAt) / 1000);
                send(connection);
            }
        }

        @Override
        public void channelInactive(ChannelHandlerContext connection) {
            done.completeExceptionally(new IllegalStateException("The gateway closed a connection"));
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext connection, Throwable cause) {
            done.completeExceptionally(cause);
        }
    }
}
