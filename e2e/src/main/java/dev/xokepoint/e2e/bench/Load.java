package dev.xokepoint.e2e.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.collect.Iterators;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import org.HdrHistogram.Histogram;

/// One run of HTTP requests. Unlike wrk, it checks every answer and waits for the last ones, so that its count can be
/// compared exactly. It throws unless every answer is a 200 of `leastBytes` or more, with `expected` near the start of
/// one of its chunks.
final class Load {
    private static final int CHECKED_BYTES = 160;
    private static final Duration LONGEST_LIST = Duration.ofMinutes(10);

    record Target(int port, Optional<SSLContext> tls) {}

    record Pace(int connections, long intervalNanos) {
        /// Each connection sends its next request when the last is answered.
        static Pace closed(int connections) {
            return new Pace(connections, 0);
        }

        /// Latency counts from when a request was due, even if no connection was free then.
        static Pace fixed(int connections, double perSecond) {
            return new Pace(connections, Math.round(1e9 / perSecond));
        }
    }

    /// `latency` is in microseconds, with an entry for each answer.
    record Result(Histogram latency, Duration took) {
        long answers() {
            return latency.getTotalCount();
        }

        double perSecond() {
            return answers() * 1e9 / took.toNanos();
        }

        double millisAt(double percentile) {
            return latency.getValueAtPercentile(percentile) / 1000.0;
        }
    }

    private final Target target;
    private final Pace pace;
    private final String expected;
    private final int leastBytes;
    private final Histogram latency = new Histogram(3);
    private final CompletableFuture<Boolean> done = new CompletableFuture<>();
    private final AtomicInteger begun = new AtomicInteger();
    private Iterator<ByteBuf> requests = List.<ByteBuf>of().iterator();
    private long nextDue;
    private long end;
    private int busy;

    Load(Target target, Pace pace, String expected, int leastBytes) {
        this.leastBytes = leastBytes;
        this.target = target;
        this.pace = pace;
        this.expected = expected;
    }

    Result repeat(List<ByteBuf> some, Duration duration) {
        return run(Iterators.cycle(some), duration);
    }

    Result once(List<ByteBuf> all) {
        return run(all.iterator(), LONGEST_LIST);
    }

    /// The answers so far of which some content has arrived. For any thread.
    int begun() {
        return begun.get();
    }

    private Result run(Iterator<ByteBuf> source, Duration duration) {
        EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, EpollIoHandler.newFactory());
        try {
            List<Connection> connections = new ArrayList<>();
            while (connections.size() < pace.connections()) {
                connections.add(connect(loop));
            }
            long start = System.nanoTime();
            requests = source;
            nextDue = start;
            end = start + duration.toNanos();
            busy = connections.size();
            loop.execute(() -> connections.forEach(Connection::next));
            done.orTimeout(duration.toSeconds() + 60, SECONDS).join();
            return new Result(latency, Duration.ofNanos(System.nanoTime() - start));
        } finally {
            loop.shutdownGracefully(0, 1, SECONDS).syncUninterruptibly();
        }
    }

    private Connection connect(EventLoopGroup loop) {
        return new Bootstrap()
                .group(loop)
                .channel(EpollSocketChannel.class)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        target.tls().map(SSLContext::createSSLEngine).ifPresent(engine -> {
                            engine.setUseClientMode(true);
                            channel.pipeline().addLast(new SslHandler(engine));
                        });
                        channel.pipeline()
                                .addLast(new HttpResponseDecoder(4096, 8192, 1 << 20), new Connection(channel));
                    }
                })
                .connect(InetAddress.getLoopbackAddress(), target.port())
                .syncUninterruptibly()
                .channel()
                .pipeline()
                .get(Connection.class);
    }

    private final class Connection extends SimpleChannelInboundHandler<HttpObject> {
        private final Channel channel;
        private final StringBuilder seen = new StringBuilder();
        private long due;
        private int status;
        private long received;

        Connection(Channel channel) {
            this.channel = channel;
        }

        void next() {
            long now = System.nanoTime();
            due = pace.intervalNanos() == 0 ? now : nextDue;
            nextDue += pace.intervalNanos();
            if (due - end < 0 && requests.hasNext()) {
                seen.setLength(0);
                ByteBuf request = requests.next().retainedDuplicate();
                if (due - now > 0) {
                    var _ = channel.eventLoop().schedule(() -> send(request), due - now, NANOSECONDS);
                } else {
                    send(request);
                }
            } else if (--busy == 0) {
                done.complete(true);
            }
        }

        private void send(ByteBuf request) {
            var _ = channel.writeAndFlush(request);
        }

        @Override
        protected void channelRead0(ChannelHandlerContext connection, HttpObject part) {
            if (part instanceof HttpResponse head) {
                status = head.status().code();
                received = 0;
            }
            received += part instanceof HttpContent chunk ? chunk.content().readableBytes() : 0;
            if (part instanceof HttpContent chunk && chunk.content().isReadable() && seen.indexOf(expected) < 0) {
                ByteBuf bytes = chunk.content();
                begun.addAndGet(seen.isEmpty() ? 1 : 0);
                seen.append(bytes.getCharSequence(
                        bytes.readerIndex(), Math.min(bytes.readableBytes(), CHECKED_BYTES), ISO_8859_1));
            }
            if (part instanceof LastHttpContent) {
                if (status != 200 || received < leastBytes || seen.indexOf(expected) < 0) {
                    throw new IllegalStateException("A call was answered with " + status + " " + seen);
                }
                latency.recordValue((System.nanoTime() - due) / 1000);
                next();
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
