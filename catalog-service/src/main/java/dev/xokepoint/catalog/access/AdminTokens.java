package dev.xokepoint.catalog.access;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.CONFLICT;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.change.Result;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Words;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Revocable tokens for automation. The catalog keeps only their digests.
public record AdminTokens(Live live, Changes changes, InstantSource clock) {
    /// So that a scanner for secrets can know one.
    static final String PREFIX = "xkp_";

    /// `token` is there only when it has just been made.
    public record Shown(
            String name,
            String role,
            @Nullable Instant expires,
            @Nullable String token) {}

    public Shown create(String who, String name, AdminRole role, @Nullable Instant expires) {
        if (expires != null && !expires.isAfter(clock.instant())) {
            throw INVALID.because("The token would have expired already, at " + expires + ".");
        }
        String token = PREFIX + Credentials.generate();
        var item = new Item.AdminToken(name, role, Credentials.digest(token), expires);
        changes.make(new Author(who, "admin-token create"), (draft, _) -> {
            if (draft.get(item.key()) != null) {
                throw CONFLICT.because("There is a token " + name + " already. Revoke it, or choose another name.");
            }
            draft.put(item);
        });
        return new Shown(name, Words.of(role), expires, token);
    }

    public List<Shown> list() {
        return live.read(items -> items.all(Kind.ADMIN_TOKEN)).stream()
                .map(Item.AdminToken.class::cast)
                .map(token -> new Shown(token.name(), Words.of(token.role()), token.expires(), null))
                .toList();
    }

    public Result revoke(String who, String name) {
        return changes.make(new Author(who, "admin-token revoke"), (draft, _) -> {
            Hints.missing(draft, Kind.ADMIN_TOKEN, name).ifPresent(fault -> {
                throw NOT_FOUND.because(fault);
            });
            draft.remove(Key.of(Kind.ADMIN_TOKEN, name));
        });
    }
}
