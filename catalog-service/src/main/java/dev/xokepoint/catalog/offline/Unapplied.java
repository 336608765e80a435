package dev.xokepoint.catalog.offline;

import dev.xokepoint.catalog.change.Warnings;
import dev.xokepoint.catalog.config.Lock;
import dev.xokepoint.catalog.config.Locked;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Published;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.catalog.v1.Part;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// What a new catalog would hold after a configuration is applied with its lock. It has no secret and no key.
public final class Unapplied {
    /// A lock is read first, since the configuration's expressions are checked against its schemas.
    public static final class Approvals {
        private final ItemMap locked;

        public Approvals(String lock) {
            locked = Lock.read(lock);
        }
    }

    private final ItemMap items;
    private final List<String> aboutLock;
    private final Published published;

    /// Refuses with the configuration's mistakes.
    public Unapplied(String configuration, Approvals approvals, String publicUrl) {
        var locked = Locked.read(configuration, approvals.locked);
        items = locked.items();
        aboutLock = locked.warnings();
        items.set(Key.INSTALLATION, new Item.Installation(publicUrl, new Item.StoreId("", ""), ""));
        published = Published.of(items.all());
    }

    public Items items() {
        return items;
    }

    public List<Part> parts() {
        return published.parts();
    }

    /// Each with its expiry, or `Instant.MAX`.
    public Map<Relation, Instant> relations() {
        return published.relations();
    }

    /// About the lock, and about settings and grants for tools that it lacks.
    public List<String> warnings() {
        List<Item> aboutTools = new ArrayList<>(items.all(Kind.TOOL));
        aboutTools.addAll(items.all(Kind.GRANT));
        // Each call brings its own time, so nothing has expired yet.
        return Stream.concat(aboutLock.stream(), Warnings.about(aboutTools, items, Instant.MIN).stream())
                .toList();
    }
}
