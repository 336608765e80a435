package dev.xokepoint.catalog.items;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// A change in the making: edits laid over a state that stays as it is. It costs what it touches.
public final class Draft implements Items {
    private final Items base;
    private final NavigableMap<Key, Edit> edits = new TreeMap<>();

    public Draft(Items base) {
        this.base = base;
    }

    public Items base() {
        return base;
    }

    public void put(Item item) {
        set(item.key(), item);
    }

    public void remove(Key key) {
        set(key, null);
    }

    public void set(Key key, @Nullable Item after) {
        Item before = base.get(key);
        edits.compute(key, (_, _) -> Objects.equals(before, after) ? null : new Edit(key, before, after));
    }

    /// Only what differs from the base, in order of keys.
    public List<Edit> edits() {
        return List.copyOf(edits.values());
    }

    @Override
    public @Nullable Item get(Key key) {
        Edit edit = edits.get(key);
        return edit == null ? base.get(key) : edit.after();
    }

    @Override
    public List<Item> between(Key from, Key to) {
        List<Item> before = base.between(from, to);
        Map<Key, Edit> within = edits.subMap(from, to);
        if (within.isEmpty()) {
            return before;
        }
        var merged = new ItemMap();
        before.forEach(item -> merged.set(item.key(), item));
        within.forEach((key, edit) -> merged.set(key, edit.after()));
        return merged.all();
    }
}
