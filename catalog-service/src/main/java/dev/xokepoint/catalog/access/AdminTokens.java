package dev.xokepoint.catalog.access;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;

import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.change.Result;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.kit.Words;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Revocable tokens for automation. The catalog keeps only their digests.
public record AdminTokens(Live live, Changes changes, InstantSource clock) {
    static final String PREFIX = "xkp_";

    /// `token` is there only when it has just been made.
    public record Shown(
            String name,
            String role,
            @Nullable Instant expires,
            @Nullable String token) {}

    /// Who a token acts as.
    public static String subjectOf(String name) {
        return "local/token:" + name;
    }

    public Shown create(String who, String name, AdminRole role, @Nullable Instant expires) {
        if (expires != null && !expires.isAfter(clock.instant())) {
            throw INVALID.because("The token would have expired already, at " + expires + ".");
        }
        String token = issued().issue(
                        new Author(who, "admin-token create"),
                        digest -> new Item.AdminToken(name, role, digest, expires),
                        "There is a token " + name + " already. Revoke it, or choose another name.");
        return new Shown(name, Words.of(role), expires, token);
    }

    public List<Shown> list() {
        return live.read(items -> items.all(Kind.ADMIN_TOKEN)).stream()
                .map(Item.AdminToken.class::cast)
                .map(token -> new Shown(token.name(), Words.of(token.role()), token.expires(), null))
                .toList();
    }

    public Result revoke(String who, String name) {
        return issued().end(new Author(who, "admin-token revoke"), name);
    }

    private Issued issued() {
        return new Issued(changes, Kind.ADMIN_TOKEN, PREFIX);
    }
}
