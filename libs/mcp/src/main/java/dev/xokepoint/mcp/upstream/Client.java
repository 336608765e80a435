package dev.xokepoint.mcp.upstream;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.upstream.Endpoint.Origin;
import io.netty.channel.EventLoop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/// One event loop's way to servers, to be used on that loop only. It pools idle connections without a
/// bound, since a bound would turn load into waiting. It follows no redirect and sends nothing twice.
public final class Client {
    /// A call written just as the server closes is lost, and cannot be sent again. Gunicorn closes an
    /// idle connection after 2 s, Node and Uvicorn after 5 s.
    private static final long MAX_IDLE_NANOS = MILLISECONDS.toNanos(1_500);

    private final EventLoop loop;
    private final Limits limits;
    private final Dialer dialer;
    private final Map<Origin, Deque<Connection>> idle = new HashMap<>();
    private int cancellations;
    private CompletableFuture<Boolean> noCancellations = CompletableFuture.completedFuture(true);

    public Client(EventLoop loop, Limits limits) {
        this.loop = loop;
        this.limits = limits;
        dialer = new Dialer(loop);
    }

    EventLoop loop() {
        return loop;
    }

    /// For other threads too.
    void run(Runnable task) {
        if (loop.inEventLoop()) {
            task.run();
        } else {
            loop.execute(task);
        }
    }

    void cancelling(CompletableFuture<?> acknowledged) {
        if (cancellations++ == 0) {
            noCancellations = new CompletableFuture<>();
        }
        Futures.onDone(acknowledged, (_, _) -> {
            if (--cancellations == 0) {
                noCancellations.complete(true);
            }
        });
    }

    /// Completes when the tasks now queued on the loop have run, and every cancellation has been
    /// acknowledged or has failed. For other threads too.
    public CompletableFuture<?> cancellationsEnded() {
        return CompletableFuture.completedFuture(true)
                .thenComposeAsync(_ -> noCancellations, loop)
                .handle((_, _) -> true);
    }

    Limits limits() {
        return limits;
    }

    CompletableFuture<Connection> borrow(Origin origin) {
        Deque<Connection> pool = idle.get(origin);
        while (pool != null && !pool.isEmpty()) {
            Connection connection = pool.removeLast();
            if (connection.isFresh(MAX_IDLE_NANOS)) {
                return CompletableFuture.completedFuture(connection);
            }
            connection.close();
        }
        return dialer.dial(origin).thenApply(channel -> channel.pipeline().get(Connection.class));
    }

    void giveBack(Origin origin, Connection connection) {
        if (idle.isEmpty()) {
            scheduleSweep();
        }
        connection.rest();
        idle.computeIfAbsent(origin, _ -> new ArrayDeque<>()).addLast(connection);
    }

    private void scheduleSweep() {
        var _ = loop.schedule(this::sweep, MAX_IDLE_NANOS, NANOSECONDS);
    }

    private void sweep() {
        for (Deque<Connection> pool : idle.values()) {
            while (!pool.isEmpty() && !pool.getFirst().isFresh(MAX_IDLE_NANOS)) {
                pool.removeFirst().close();
            }
        }
        idle.values().removeIf(Deque::isEmpty);
        if (!idle.isEmpty()) {
            scheduleSweep();
        }
    }
}
