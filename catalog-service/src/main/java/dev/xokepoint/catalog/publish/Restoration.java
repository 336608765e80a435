package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.access.AdminTokens;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.kit.StartException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/// The change that ends a restore, made before any service can see the rows. So no snapshot of them lacks the hold.
public final class Restoration {
    private static final Item.StoreId NO_STORE = new Item.StoreId("", "");

    private Restoration() {}

    /// `openFga` is null if no store can have outlived the old database.
    public static void hold(Handle database, @Nullable OpenFga openFga, Instant backedUp, InstantSource clock) {
        var history = new History(database);
        List<String> used = new ArrayList<>(history.fences());
        if (openFga != null) {
            try {
                // A PDP that is still running would decide from it until a catalog starts.
                used.addAll(openFga.retire(history.storeName()));
            } catch (StoreException e) {
                throw new StartException(
                        "OpenFGA is unavailable (" + e.getMessage() + "), so the old store cannot be retired.", e);
            }
        }
        long last = history.lastChange();
        var draft = new Draft(history.after(last));
        draft.put(new Item.Hold(backedUp));
        // One that was revoked since could otherwise confirm the restore.
        for (Item token : draft.all(Kind.ADMIN_TOKEN)) {
            draft.put(new Item.Suspension(
                    Item.Suspension.Target.SUBJECT,
                    AdminTokens.subjectOf(token.key().owner())));
        }
        // Its fence is in no store, so the first catalog to start builds a new one, whatever the old one holds.
        List<Write> unsent = Writes.fill(NO_STORE, last + 1, Sequencer.serialAfter(used, clock), List.of());
        history.commit(new Author(Author.SELF, "restore"), clock.instant(), draft.edits(), unsent);
        history.written(unsent.getLast());
    }
}
