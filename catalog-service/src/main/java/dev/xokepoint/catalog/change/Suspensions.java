package dev.xokepoint.catalog.change;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Item.Suspension.Target;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.kit.Typos;
import dev.xokepoint.kit.Words;
import java.util.List;
import java.util.Optional;

/// The emergency stop. A name that stands for nothing is refused, so that a typo never passes for a stop.
public record Suspensions(Changes changes) {
    public Result suspend(String who, Target target, String name) {
        return changes.make(new Author(who, "suspend"), (draft, _) -> {
            var suspension = new Item.Suspension(target, fullName(draft, target, name));
            missing(draft, suspension).ifPresent(fault -> {
                throw NOT_FOUND.because(fault);
            });
            draft.put(suspension);
        });
    }

    public Result resume(String who, Target target, String name) {
        return changes.make(new Author(who, "resume"), (draft, _) -> {
            Key key = new Item.Suspension(target, fullName(draft, target, name)).key();
            if (draft.get(key) == null) {
                var suspended = draft.ownedBy(Kind.SUSPENSION, key.owner()).stream()
                        .map(item -> item.key().name());
                throw NOT_FOUND.because("The " + Words.of(target) + " " + Hints.quote(key.name()) + " is not suspended."
                        + Typos.nearest(key.name(), suspended.toList()));
            }
            draft.remove(key);
        });
    }

    /// A subject may be given without `local/`, and a tool without its server, where that is not ambiguous.
    private static String fullName(Items items, Target target, String name) {
        if (name.contains("/") || target == Target.AGENT || target == Target.SERVER) {
            return name;
        }
        if (target == Target.SUBJECT) {
            if (!items.all(Kind.CONNECTION).isEmpty()) {
                throw INVALID.because("There are several connections, so write the subject as connection/id.");
            }
            return Spelling.qualified(name);
        }
        List<String> tools = items.all(Kind.SERVER).stream()
                .map(server -> server.key().owner())
                .filter(server -> hasTool(items, server, name))
                .map(server -> server + "/" + name)
                .toList();
        if (tools.size() != 1) {
            throw INVALID.because("Write the tool as server/tool"
                    + (tools.isEmpty() ? "." : ": " + String.join(" or ", tools) + "."));
        }
        return tools.getFirst();
    }

    private static Optional<String> missing(Items items, Item.Suspension suspension) {
        String name = suspension.name();
        return switch (suspension.target()) {
            case SUBJECT -> new IdentityRules(items, new Flaws()).qualified("subject", name);
            case AGENT -> Hints.missing(items, Kind.AGENT, name);
            case SERVER -> Hints.missing(items, Kind.SERVER, name);
            case TOOL -> {
                String server = name.substring(0, name.indexOf('/'));
                String tool = name.substring(server.length() + 1);
                yield Hints.missing(items, Kind.SERVER, server)
                        .or(() -> Spelling.unless(hasTool(items, server, tool), Hints.unlisted(items, server, tool)));
            }
        };
    }

    private static boolean hasTool(Items items, String server, String tool) {
        return items.definition(server, tool) != null || items.review(server, tool) != null;
    }
}
