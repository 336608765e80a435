package dev.xokepoint.catalog.config;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Items;

public final class Drafted {
    private Drafted() {}

    /// What `current` would become if a configuration were applied. Refuses with its mistakes.
    public static Items of(Items current, String configuration) {
        var draft = new Draft(current);
        Apply.replace(draft, Configuration.read(configuration, current));
        return draft;
    }
}
