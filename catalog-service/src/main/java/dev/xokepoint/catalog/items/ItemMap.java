package dev.xokepoint.catalog.items;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Items in memory. Not thread-safe.
public final class ItemMap implements Items {
    private final NavigableMap<Key, Item> items = new TreeMap<>();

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
