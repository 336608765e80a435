package dev.xokepoint.mcp.credentials;

import com.google.common.collect.Comparators;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.mcp.upstream.Credential.Header;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One token, and its successors. Calls that need a new one share a request, and in the last quarter of a
/// token's life the next is fetched while calls go on. Thread-safe.
final class KeptToken {
    /// A token must still be good when it arrives.
    private static final Duration MAX_MARGIN = Duration.ofSeconds(30);

    private static final Duration RENEWAL_PAUSE = Duration.ofSeconds(1);

    private record Held(Header header, Instant renewAt, Instant until) {}

    private final InstantSource clock;
    private volatile @Nullable Held held;
    private @Nullable CompletableFuture<Header> fetching;

    KeptToken(InstantSource clock) {
        this.clock = clock;
    }

    /// `source` runs on a thread of its own.
    CompletableFuture<Header> current(Supplier<Token> source) {
        Instant now = clock.instant();
        Held known = held;
        return known != null && now.isBefore(known.renewAt()) ? known.header().current() : renew(source, now);
    }

    private synchronized CompletableFuture<Header> renew(Supplier<Token> source, Instant now) {
        Held known = held;
        if (known == null || !now.isBefore(known.until())) {
            return fetch(source, now);
        }
        if (!now.isBefore(known.renewAt())) {
            held = new Held(known.header(), Comparators.min(now.plus(RENEWAL_PAUSE), known.until()), known.until());
            var _ = fetch(source, now);
        }
        return known.header().current();
    }

    private synchronized CompletableFuture<Header> fetch(Supplier<Token> source, Instant now) {
        if (fetching != null) {
            return fetching;
        }
        var next = new CompletableFuture<Header>();
        fetching = next;
        Futures.onDone(CompletableFuture.supplyAsync(source, Thread::startVirtualThread), (token, failure) -> {
            Held fresh = token == null ? null : hold(token, now);
            end(fresh);
            if (fresh != null) {
                next.complete(fresh.header());
            } else {
                next.completeExceptionally(failure);
            }
        });
        return next;
    }

    private static Held hold(Token token, Instant asked) {
        Instant expires = asked.plus(token.life());
        return new Held(
                new Header("Authorization", "Bearer " + token.value()),
                expires.minus(token.life().dividedBy(4)),
                expires.minus(Comparators.min(token.life().dividedBy(8), MAX_MARGIN)));
    }

    private synchronized void end(@Nullable Held fresh) {
        fetching = null;
        if (fresh != null) {
            held = fresh;
        }
    }

    /// A late refusal of an earlier token leaves its successor.
    synchronized void drop(Header refused) {
        Held known = held;
        if (known != null && known.header().equals(refused)) {
            held = null;
        }
    }
}
