package dev.xokepoint.mcp.upstream;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.mcp.upstream.UpstreamException.Kind;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The gateway's sessions with servers. One that has an id or a stream may hold state, so it belongs to
/// one subject and one agent. Any other server needs one handshake for all. Thread-safe:
/// each method is called on its client's event loop, and completes there.
public final class Sessions implements AutoCloseable {
    /// How long a session may go unused before it is pinged. A call that meets a dead session is lost.
    public static final Duration DEFAULT_TRUST = Duration.ofSeconds(1);

    private static final Duration SETUP_TIME = Duration.ofMillis(5_700);
    private static final Duration MAX_IDLE = Duration.ofMinutes(10);
    private static final Duration LIFETIME = Duration.ofHours(12);
    private static final int MAX_FAILED_PINGS = 3;
    private static final int MAX_SESSIONS = 10_000;

    /// A registered server, as discovery found it. Its endpoint has no credential: each use brings its own.
    ///
    /// @param knownAs changes when the gateway may have become somebody else to the server, which ends its sessions
    public record Target(String server, Endpoint endpoint, Transport transport, Version version, String knownAs) {}

    public record Key(Target target, String subject, String agent) {}

    /// Closed at the server once it has left the cache and its last call has ended.
    private static final class Held {
        final Client home;
        final @Nullable LatestCredential latest;
        final CompletableFuture<Session> session = new CompletableFuture<>();
        final CompletableFuture<Boolean> closed = new CompletableFuture<>();
        final AtomicInteger users = new AtomicInteger(1);
        final AtomicInteger failedPings = new AtomicInteger();
        final long bornAt = System.nanoTime();
        volatile long provenAt;

        Held(Client home, @Nullable Credential credential) {
            this.home = home;
            latest = credential == null ? null : new LatestCredential(credential);
        }

        void open(Session opened) {
            provenAt = System.nanoTime();
            session.complete(opened);
        }

        Held usedWith(@Nullable Credential credential) {
            if (latest != null && credential != null) {
                latest.set(credential);
            }
            return this;
        }

        Held retain() {
            users.incrementAndGet();
            return this;
        }

        void release() {
            if (users.decrementAndGet() == 0) {
                Futures.onDone(
                        session.thenComposeAsync(opened -> opened.close(home), home.loop()),
                        (_, _) -> closed.complete(true));
            }
        }
    }

    private final long trustNanos;
    private final long lifetimeNanos;
    private final Cache<Target, Session> shared = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_SESSIONS)
            .build();
    private final Cache<Key, Held> owned;

    public Sessions(Duration trust) {
        this(trust, MAX_IDLE, LIFETIME, MAX_SESSIONS);
    }

    Sessions(Duration trust, Duration maxIdle, Duration lifetime, int maxSessions) {
        lifetimeNanos = lifetime.toNanos();
        trustNanos = trust.toNanos();
        owned = Caffeine.newBuilder()
                .executor(Runnable::run)
                .scheduler(Scheduler.systemScheduler())
                .maximumSize(maxSessions)
                .expireAfterAccess(maxIdle)
                .removalListener((@Nullable Key _, @Nullable Held held, RemovalCause _) -> {
                    if (held != null) {
                        held.release();
                    }
                })
                .build();
    }

    /// Runs a handshake. A session that the caller already has is kept, with its state, unless it is failing.
    public CompletableFuture<?> setUp(Client client, Key key, @Nullable Credential credential) {
        var held = new Held(client, credential);
        return open(held, key.target(), System.nanoTime() + SETUP_TIME.toNanos())
                .thenAccept(session -> {
                    held.open(session);
                    if (!session.isStateful()
                            || owned.asMap().merge(key, held, this::better).usedWith(credential) != held) {
                        held.release();
                    }
                });
    }

    private Held better(Held known, Held fresh) {
        return known.failedPings.get() > 0 || isTooOld(known, fresh.bornAt) ? fresh : known;
    }

    private boolean isTooOld(Held held, long now) {
        return now - held.bornAt >= lifetimeNanos;
    }

    /// Ends every session at its server, and waits a moment for that. Not for an event loop.
    @Override
    public void close() {
        var closed = owned.asMap().values().stream().map(held -> held.closed).toArray(CompletableFuture<?>[]::new);
        owned.invalidateAll();
        CompletableFuture.allOf(closed).completeOnTimeout(null, 1, SECONDS).join();
    }

    /// Runs `call` at most once, in a session that is believed to be alive. Every request that it
    /// takes carries `credential`, whoever made the handshake.
    public CompletableFuture<Value> use(
            Client client,
            Key key,
            @Nullable Credential credential,
            long deadline,
            Function<Session, CompletableFuture<Value>> call) {
        Target target = key.target();
        if (target.version().isModern()) {
            return call.apply(new Session(target.endpoint().with(credential), target.version(), null));
        }
        Session forAll = shared.getIfPresent(target);
        if (forAll != null) {
            return call.apply(forAll.with(credential)).whenComplete((_, failure) -> {
                if (isLost(failure)) {
                    shared.asMap().remove(target, forAll);
                }
            });
        }
        long now = System.nanoTime();
        return useOwned(client, key, credential, now + Math.min(deadline - now, SETUP_TIME.toNanos()), true, call);
    }

    private CompletableFuture<Value> useOwned(
            Client client,
            Key key,
            @Nullable Credential credential,
            long setupDeadline,
            boolean mayReplace,
            Function<Session, CompletableFuture<Value>> call) {
        Held held = hold(client, key, credential, setupDeadline);
        // Another event loop may be opening it.
        var opened = held.session.isDone() ? held.session : held.session.whenCompleteAsync((_, _) -> {}, client.loop());
        return opened.thenApply(session -> session.with(credential))
                .thenCompose(session -> isAlive(client, held, session, setupDeadline)
                        .thenCompose(alive -> {
                            if (alive) {
                                return call.apply(session).whenComplete((_, failure) -> note(held, failure));
                            }
                            owned.asMap().remove(key, held);
                            return mayReplace
                                    ? useOwned(client, key, credential, setupDeadline, false, call)
                                    : CompletableFuture.<Value>failedFuture(new UpstreamException(
                                            Kind.NOT_SENT, 0, "The server lost a new session at once."));
                        }))
                .whenComplete((_, _) -> held.release());
    }

    private Held hold(Client client, Key key, @Nullable Credential credential, long deadline) {
        var fresh = new Held(client, credential);
        Held held = owned.asMap()
                .compute(key, (_, known) -> (known == null || isTooOld(known, fresh.bornAt) ? fresh : known).retain());
        if (held == fresh) {
            Futures.onDone(open(fresh, key.target(), deadline), (session, failure) -> {
                if (session == null || !session.isStateful()) {
                    owned.asMap().remove(key, fresh);
                }
                if (session != null) {
                    fresh.open(session);
                } else {
                    fresh.session.completeExceptionally(failure);
                }
            });
        }
        return held.usedWith(credential);
    }

    private CompletableFuture<Session> open(Held held, Target target, long deadline) {
        return new Handshake(held.home, target.endpoint().with(held.latest), deadline)
                .open(target.transport(), target.version())
                .thenApply(session -> {
                    if (!session.isStateful()) {
                        shared.put(target, session.with(null));
                    } else {
                        shared.invalidate(target);
                    }
                    return session;
                });
    }

    private CompletableFuture<Boolean> isAlive(Client client, Held held, Session session, long deadline) {
        if (session.isClosed()) {
            return completedFuture(false);
        }
        // A stream that waits for a slow agent could not bring the answer to a ping.
        boolean paused = session.stream() != null && session.stream().isPaused();
        if (!session.isStateful() || paused || System.nanoTime() - held.provenAt < trustNanos) {
            return completedFuture(true);
        }
        return new Handshake(client, session.endpoint(), deadline)
                .ask(session, "ping", new Splice())
                .handle((_, failure) -> judgePing(held, session, failure));
    }

    private static boolean judgePing(Held held, Session session, @Nullable Throwable failure) {
        if (isLost(failure) || session.isClosed()) {
            return false;
        }
        var refused = failure != null && Futures.cause(failure) instanceof UpstreamException known ? known : null;
        // A server that lacks `ping` still shows, by a 200, that it knows the session.
        if (failure == null || (refused != null && refused.kind() == Kind.FAILED && refused.status() == 200)) {
            held.failedPings.set(0);
            return true;
        }
        // A busy server or token endpoint says nothing of the session, whose state is kept. Any other failure
        // may pass too.
        boolean busy =
                refused != null && (refused.status() == 429 || refused.status() == 503 || refused.lacksCredential());
        if (busy || held.failedPings.incrementAndGet() < MAX_FAILED_PINGS) {
            throw new CompletionException(Futures.cause(failure));
        }
        return false;
    }

    /// After a failure the next call pings first, since a 400 may be about the call and not the session.
    private void note(Held held, @Nullable Throwable failure) {
        held.provenAt = System.nanoTime() - (failure == null ? 0 : trustNanos);
    }

    /// The specification says 404, and many servers say 400.
    private static boolean isLost(@Nullable Throwable failure) {
        return failure != null
                && Futures.cause(failure) instanceof UpstreamException refused
                && (refused.status() == 400 || refused.status() == 404);
    }
}
