package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.CONFLICT;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.admin.AdminServer;
import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.change.Result;
import dev.xokepoint.catalog.change.Rules;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.refusal.Hints;
import io.micronaut.context.annotation.Requires;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;
/// Single changes to connections, with the consequences that an `apply` would have.

@Singleton
@Requires(env = AdminServer.ENVIRONMENT)
public final class Connections {
    private static final int MAX_NAMED = 10;

    private final Changes changes;

    Connections(Changes changes) {
        this.changes = changes;
    }

    /// Adds it, or replaces the one of that name.
    public Result set(String who, Item.Connection connection) {
        return changes.make(new Author(who, "connection set"), (draft, _) -> {
            draft.put(connection);
            // Only a server's token exchange depends on more of a connection than its name.
            Apply.requireValid(draft, draft.all(Kind.SERVER).stream(), "After this change, the policy");
            Apply.dropOrphans(draft);
        });
    }

    public Result remove(String who, String name) {
        return changes.make(new Author(who, "connection remove"), (draft, _) -> {
            Hints.missing(draft, Kind.CONNECTION, name).ifPresent(fault -> {
                throw NOT_FOUND.because(fault);
            });
            draft.remove(Key.of(Kind.CONNECTION, name));
            requireUnnamed(draft, name);
            Apply.dropOrphans(draft);
        });
    }

    /// What breaks a rule once the connection is gone is what names it.
    private static void requireUnnamed(Draft draft, String name) {
        var rules = new Rules(draft);
        List<String> naming = Stream.of(Kind.values())
                // A grant names no connection, and compiling its conditions takes a while.
                .filter(kind -> kind.configured() && kind != Kind.GRANT && kind != Kind.CONNECTION)
                .flatMap(kind -> draft.base().all(kind).stream())
                .filter(item -> switch (item) {
                    case Item.Delegation delegation -> delegation.subject().startsWith(name + "/");
                    case Item.Tool tool -> tool.users() != null;
                    default -> true;
                })
                .filter(item -> !rules.flawsOf(item).isEmpty())
                .map(item -> item.key().toString())
                .limit(MAX_NAMED + 1)
                .toList();
        if (!naming.isEmpty()) {
            throw CONFLICT.because("Connection " + name + " is still named by: "
                    + String.join("; ", naming.subList(0, Math.min(MAX_NAMED, naming.size())))
                    + (naming.size() > MAX_NAMED ? "; and more" : "") + ". Change those first, or disable it.");
        }
    }
}
