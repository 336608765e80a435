package dev.xokepoint.catalog.items;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Items in memory. Not thread-safe.
public final class ItemMap implements Items {
    private final NavigableMap<Key, Item> items = new TreeMap<>();

    /// A copy of the items of some kinds.
    public static ItemMap of(Items items, Predicate<Kind> wanted) {
        var copy = new ItemMap();
        Stream.of(Kind.values())
                .filter(wanted)
                .flatMap(kind -> items.all(kind).stream())
                .forEach(item -> copy.set(item.key(), item));
        return copy;
    }

    public void set(Key key, @Nullable Item item) {
        items.compute(key, (_, _) -> item);
    }

    public List<Item> all() {
        return List.copyOf(items.values());
    }

    @Override
    public @Nullable Item get(Key key) {
        return items.get(key);
    }

    @Override
    public List<Item> between(Key from, Key to) {
        return List.copyOf(items.subMap(from, to).values());
    }
}
