package dev.xokepoint.catalog.config;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.ItemMap;
import java.util.List;

/// A configuration with the approvals of a lock, as `apply --lock` would leave them in a new catalog.
public record Locked(ItemMap items, List<String> warnings) {
    /// Refuses with the configuration's mistakes.
    public static Locked read(String configuration, ItemMap lock) {
        ItemMap items = Configuration.read(configuration, lock, true);
        var draft = new Draft(items);
        List<String> warnings = Approvals.of(lock, draft).warnings();
        draft.edits().forEach(edit -> items.set(edit.key(), edit.after()));
        return new Locked(items, warnings);
    }
}
