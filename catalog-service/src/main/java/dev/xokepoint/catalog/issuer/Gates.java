package dev.xokepoint.catalog.issuer;

import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Published;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.snapshots.Snapshot;
import dev.xokepoint.tokens.Caller;
import dev.xokepoint.tokens.Gate;
import dev.xokepoint.tokens.TokenException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/// Lets the catalog read a token exactly as a PEP or a PDP would.
public final class Gates {
    private static final Set<Kind> TRUSTED = Set.of(Kind.INSTALLATION, Kind.SIGNING_KEY, Kind.CONNECTION);

    /// It lends the issuers' keys to the next.
    private @Nullable Gate last;

    /// A gate that verifies tokens. To admit callers too, it needs `more`: agents, servers and suspensions.
    public synchronized Gate of(Items items, Kind... more) {
        var needed = ItemMap.of(
                items, kind -> TRUSTED.contains(kind) || List.of(more).contains(kind));
        last = new Gate(new Snapshot(Published.of(needed.all()).parts()), last);
        return last;
    }

    /// It may block on an issuer. Throws a [TokenException].
    public static Caller verify(Gate gate, String token, Instant now) {
        try {
            return gate.authenticate(token, now).join();
        } catch (CompletionException e) {
            throw Futures.cause(e) instanceof TokenException refused ? refused : e;
        }
    }
}
