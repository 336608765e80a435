package dev.xokepoint.catalog.config;

import dev.xokepoint.catalog.change.Traits;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.publish.History.Authored;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Finds the changes made by other means that a draft would undo.
final class Drift {
    private Drift() {}

    static List<String> undoneBy(Draft draft, List<Authored> sinceApply) {
        Map<Key, String> undone = new TreeMap<>();
        for (Authored made : sinceApply) {
            Key key = made.edit().key();
            if (undoes(made.edit(), draft.base().get(key), draft.get(key))) {
                undone.put(
                        key,
                        key + " was last changed by " + made.author().who() + " ("
                                + made.author().means() + ")");
            }
        }
        return List.copyOf(undone.values());
    }

    /// A file may set more on what was added by hand, as long as it keeps what the hand set.
    private static boolean undoes(Edit made, @Nullable Item current, @Nullable Item wanted) {
        Item left = made.after();
        if (Objects.equals(current, wanted)) {
            return false;
        }
        if (current == null) {
            return left == null;
        }
        if (left == null || wanted == null) {
            return left != null;
        }
        var set = Traits.between(made.before(), left).stream()
                .map(Traits.Difference::name)
                .toList();
        return Traits.between(current, wanted).stream().anyMatch(difference -> set.contains(difference.name()));
    }
}
