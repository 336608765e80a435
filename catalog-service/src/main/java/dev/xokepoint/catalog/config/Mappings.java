package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import dev.xokepoint.catalog.admin.AdminServer;
import dev.xokepoint.catalog.change.Changes;
import dev.xokepoint.catalog.change.Result;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.refusal.Hints;
import io.micronaut.context.annotation.Requires;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
/// Single changes to a tool's mappings. A grant lists exactly the types that its tool maps, so the grants follow.

@Singleton
@Requires(env = AdminServer.ENVIRONMENT)
public final class Mappings {
    /// `id` is the CEL expression.
    public record Named(String server, String tool, String type, String id) {
        private boolean is(Item.Mapping mapping) {
            return mapping.type().equals(type) && mapping.id().equals(id);
        }
    }

    private final Changes changes;

    Mappings(Changes changes) {
        this.changes = changes;
    }

    /// A grant that did not limit the type gets `any`, and so allows what it did.
    public Result add(String who, Named named) {
        return changes.make(new Author(who, "mapping add"), (draft, _) -> {
            List<Item.Mapping> mappings = mappingsOf(draft, named);
            if (mappings.stream().noneMatch(named::is)) {
                mappings.add(new Item.Mapping(named.type(), named.id(), null));
            }
            set(draft, named, mappings);
        });
    }

    /// With the last mapping of a type, the grants' limits on that type go.
    public Result remove(String who, Named named) {
        return changes.make(new Author(who, "mapping remove"), (draft, _) -> {
            List<Item.Mapping> mappings = mappingsOf(draft, named);
            if (!mappings.removeIf(named::is)) {
                throw NOT_FOUND.because("Tool " + Hints.quote(named.tool()) + " has no such mapping.");
            }
            set(draft, named, mappings);
        });
    }

    private static List<Item.Mapping> mappingsOf(Items items, Named named) {
        Hints.missing(items, Kind.SERVER, named.server()).ifPresent(fault -> {
            throw NOT_FOUND.because(fault);
        });
        return new ArrayList<>(items.tool(named.server(), named.tool()).mappings());
    }

    private static void set(Draft draft, Named named, List<Item.Mapping> mappings) {
        Item.Tool was = draft.tool(named.server(), named.tool());
        var tool = new Item.Tool(was.server(), was.name(), was.enabled(), List.copyOf(mappings), was.users());
        draft.set(tool.key(), tool.equals(Item.Tool.plain(tool.server(), tool.name())) ? null : tool);
        for (Item agent : draft.all(Kind.AGENT)) {
            if (draft.get(Key.grant(agent.key().owner(), tool.server(), tool.name())) instanceof Item.Grant grant) {
                SortedMap<String, Item.Resources> resources = new TreeMap<>();
                mappings.forEach(mapping -> resources.put(
                        mapping.type(), grant.resources().getOrDefault(mapping.type(), Item.Resources.ANY)));
                draft.put(new Item.Grant(
                        grant.agent(), grant.server(), grant.tool(), resources, grant.conditions(), grant.expires()));
            }
        }
    }
}
