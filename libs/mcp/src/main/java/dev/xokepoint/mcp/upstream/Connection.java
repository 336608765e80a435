package dev.xokepoint.mcp.upstream;

import dev.xokepoint.kit.Words;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpObject;
import org.jspecify.annotations.Nullable;

/// A socket to a server. It carries one exchange at a time, and closes if anything arrives between two.
final class Connection extends SimpleChannelInboundHandler<HttpObject> {
    private final Channel channel;
    private @Nullable Exchange exchange;
    private long idleSince;

    Connection(Channel channel) {
        this.channel = channel;
    }

    void send(Exchange next, FullHttpRequest request) {
        exchange = next;
        var _ = channel.writeAndFlush(request, channel.voidPromise());
    }

    void setReading(boolean reading) {
        channel.config().setAutoRead(reading);
    }

    void rest() {
        exchange = null;
        idleSince = System.nanoTime();
        setReading(true);
    }

    boolean isFresh(long maxIdleNanos) {
        return channel.isActive() && System.nanoTime() - idleSince < maxIdleNanos;
    }

    void close() {
        exchange = null;
        var _ = channel.close();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (exchange == null) {
            close();
        } else {
            exchange.read(part);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (exchange != null) {
            exchange.fail("The server closed the connection before it answered.");
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        if (exchange != null) {
            exchange.fail("The connection to the server failed: " + Words.of(failure) + ".");
        }
        close();
    }
}
