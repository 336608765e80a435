package dev.xokepoint.catalog.rehearse;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.Live;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What a replay compares of an earlier policy. Each item is read once, when first needed. Not thread-safe.
final class PastSnapshot implements Items {
    private static final Set<Kind> NOT_COMPARED =
            Set.of(Kind.DELEGATION, Kind.GROUP_DELEGATION, Kind.CONSENT, Kind.SUSPENSION);

    private final Live live;
    private final long change;
    private final Map<Key, Optional<Item>> items = new HashMap<>();
    private final Map<List<Key>, List<Item>> ranges = new HashMap<>();

    private PastSnapshot(Live live, long change) {
        this.live = live;
        this.change = change;
    }

    /// Empty if the history does not reach back to that fence.
    static Optional<PastSnapshot> atSerial(Live live, long serial) {
        return live.history(history -> history.atSerial(serial)).map(past -> new PastSnapshot(live, past.change()));
    }

    @Override
    public @Nullable Item get(Key key) {
        return NOT_COMPARED.contains(key.kind())
                ? null
                : items.computeIfAbsent(
                                key,
                                _ -> live.history(history -> Optional.ofNullable(
                                        history.after(change).get(key))))
                        .orElse(null);
    }

    @Override
    public List<Item> between(Key from, Key to) {
        return NOT_COMPARED.contains(from.kind())
                ? List.of()
                : ranges.computeIfAbsent(
                        List.of(from, to),
                        _ -> live.history(history -> history.after(change).between(from, to)));
    }
}
