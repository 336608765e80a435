package dev.xokepoint.catalog.items;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Items in memory. Not thread-safe.
public final class ItemMap implements Items {
    private final Map<Kind, NavigableMap<Key, Item>> kinds = new EnumMap<>(Kind.class);

    /// A copy of the items of some kinds.
    public static ItemMap of(Items items, Predicate<Kind> wanted) {
        var copy = new ItemMap();
        for (Kind kind : Kind.values()) {
            if (!wanted.test(kind)) {
                continue;
            }
            if (items instanceof ItemMap sorted) {
                // A tree is copied without comparing a key.
                copy.kinds.put(kind, new TreeMap<>(sorted.tree(kind)));
            } else {
                items.all(kind).forEach(item -> copy.set(item.key(), item));
            }
        }
        return copy;
    }

    public void set(Key key, @Nullable Item item) {
        kinds.computeIfAbsent(key.kind(), _ -> new TreeMap<>()).compute(key, (_, _) -> item);
    }

    public List<Item> all() {
        return kinds.values().stream().flatMap(tree -> tree.values().stream()).toList();
    }

    @Override
    public @Nullable Item get(Key key) {
        return tree(key.kind()).get(key);
    }

    @Override
    public List<Item> between(Key from, Key to) {
        return List.copyOf(tree(from.kind()).subMap(from, to).values());
    }

    private NavigableMap<Key, Item> tree(Kind kind) {
        return kinds.getOrDefault(kind, Collections.emptyNavigableMap());
    }
}
