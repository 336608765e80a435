package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.policy.relations.Fences;
import dev.xokepoint.proto.catalog.v1.Succession;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/// This instance's copy of the items that are in force. It learns of a change only from the database,
/// whichever instance made it, and passes on to its followers what the change did to the snapshot.
public final class Live {
    private final Jdbi database;
    private final Followers followers;
    private final ItemMap items = new ItemMap();
    private Position position = Position.START;
    private long serial;
    private long highestSerial;

    public Live(Jdbi database, Followers followers) {
        this.database = database;
        this.followers = followers;
    }

    /// `reader` must not keep the items.
    public <T> T read(Function<Items, T> reader) {
        return readWithHistory((current, _) -> reader.apply(current));
    }

    public <T> T readWithHistory(BiFunction<Items, History, T> reader) {
        return database.withHandle(connection -> read(connection, reader));
    }

    /// Waits for no other reader.
    public <T> T history(Function<History, T> reader) {
        return database.withHandle(connection -> reader.apply(new History(connection)));
    }

    public void useHistory(Consumer<History> user) {
        database.useHandle(connection -> user.accept(new History(connection)));
    }

    /// How many Writes of a change are not yet in OpenFGA.
    public int writesLeft() {
        return history(History::writesLeft);
    }

    /// Returns the serial of the live fence.
    long catchUp() {
        database.useHandle(this::catchUp);
        return serial();
    }

    synchronized long serial() {
        return serial;
    }

    /// After a restore or a failover. A PDP never returns to an earlier fence, so it blocks until there is a new one.
    synchronized boolean wentBack() {
        return serial < highestSerial;
    }

    /// For the holder of the publishing lock, under which the items stand still once it has caught up.
    synchronized Items held() {
        return items;
    }

    private synchronized <T> T read(Handle connection, BiFunction<Items, History, T> reader) {
        catchUp(connection);
        return reader.apply(items, new History(connection));
    }

    synchronized Position catchUp(Handle connection) {
        var history = new History(connection);
        if (!history.position().equals(position)) {
            var draft = new Draft(items);
            Loaded loaded = connection.inTransaction(_ -> {
                // Jdbi's own way takes three round trips.
                connection.execute("set transaction isolation level repeatable read");
                return load(history, draft);
            });
            var changed = Parts.changedBy(draft);
            // A PDP may remember a relation from a state that was lost.
            Optional<Succession> succession = loaded.byEdits() && !wentBack()
                    ? Successions.between(position, loaded.position(), draft)
                    : Optional.empty();
            position = loaded.position();
            draft.edits().forEach(edit -> items.set(edit.key(), edit.after()));
            var fence = position.fence().isEmpty() ? null : Fences.parse(position.fence());
            serial = fence == null ? 0 : fence.getSerial();
            highestSerial = Math.max(highestSerial, serial);
            followers.push(fence, changed, succession);
        }
        return position;
    }

    private record Loaded(Position position, boolean byEdits) {}

    private Loaded load(History history, Draft draft) {
        Position now = history.position();
        boolean byEdits = position.change() <= now.change() && history.passedThrough(position);
        if (byEdits) {
            history.edits(position.change(), now.change()).forEach(edit -> draft.set(edit.key(), edit.after()));
        } else {
            items.all().forEach(item -> draft.remove(item.key()));
            history.items().forEach(draft::put);
        }
        return new Loaded(now, byEdits);
    }
}
