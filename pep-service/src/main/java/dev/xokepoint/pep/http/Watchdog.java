package dev.xokepoint.pep.http;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.xokepoint.kit.Settings;
import dev.xokepoint.pep.gateway.Post;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;

/// Ends a connection whose agent keeps the gateway waiting. Time in which the agent waits for an answer never
/// counts, and bytes that trickle in gain nothing. It looks ten times in a limit, so a request sets no timer.
final class Watchdog extends ChannelDuplexHandler {
    private final Patience patience;
    private long since = System.nanoTime();
    private int unanswered;
    private boolean inBody;
    private boolean givenUp;
    private long unsentBefore;

    Watchdog(Patience patience) {
        this.patience = patience;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        long period = Math.min(patience.request().toNanos(), patience.idle().toNanos()) / 10;
        var looks = context.executor().scheduleWithFixedDelay(() -> look(context), period, period, NANOSECONDS);
        var _ = context.channel().closeFuture().addListener(_ -> looks.cancel(false));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object part) {
        if (givenUp) {
            ReferenceCountUtil.release(part);
            return;
        }
        if (part instanceof HttpRequest) {
            unanswered++;
            inBody = true;
            since = System.nanoTime();
        }
        if (part instanceof LastHttpContent) {
            inBody = false;
        }
        context.fireChannelRead(part);
    }

    @Override
    public void write(ChannelHandlerContext context, Object part, ChannelPromise promise) {
        // A 100 Continue is no answer.
        if (part instanceof LastHttpContent
                && !(part instanceof HttpResponse head && head.status().code() < 200)) {
            unanswered--;
        }
        since = System.nanoTime();
        var _ = context.write(part, promise);
    }

    private void look(ChannelHandlerContext context) {
        var outbound = context.channel().unsafe().outboundBuffer();
        long unsent = outbound == null ? 0 : outbound.totalPendingWriteBytes() - outbound.currentProgress();
        if (unsent != unsentBefore) {
            unsentBefore = unsent;
            since = System.nanoTime();
        }
        // A request behind another may be waiting for its turn.
        boolean awaitsBody = inBody && unanswered <= 1;
        boolean agentsTurn = awaitsBody || unanswered == 0 || unsent > 0;
        boolean late = System.nanoTime() - since > (awaitsBody ? patience.request() : patience.idle()).toNanos();
        if (!agentsTurn || !late) {
            return;
        }
        if (awaitsBody && unanswered == 1 && !givenUp) {
            givenUp = true;
            context.fireExceptionCaught(new Post.TooSlowException(
                    "The body did not arrive within " + Settings.PREFIX + Patience.REQUEST_SETTING + ", the limit of "
                            + patience.request().toSeconds() + " s"));
        } else {
            var _ = context.close();
        }
    }
}
