package dev.xokepoint.catalog.change;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.publish.Author;
import dev.xokepoint.catalog.publish.Live;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/// The hold that a restore puts on every call. Only a confirmation lifts it.
public record Holds(Live live, Changes changes) {
    /// `backedUp` is there while calls are held.
    public record State(boolean held, @Nullable Instant backedUp) {}

    public State state() {
        return live.read(items -> items.get(Key.HOLD) instanceof Item.Hold hold
                ? new State(true, hold.backedUp())
                : new State(false, null));
    }

    public void logIfHeld() {
        if (state().held()) {
            LoggerFactory.getLogger(Holds.class)
                    .warn(
                            "Every call is blocked after a restore, until an administrator runs: xokepoint confirm-restore");
        }
    }

    public Result confirm(String who) {
        return changes.make(new Author(who, "confirm-restore"), (draft, _) -> draft.remove(Key.HOLD));
    }
}
