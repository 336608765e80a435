package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/// The items as they stood after one change. Each read is a query, so it costs what it returns.
public final class Past implements Items {
    private final Handle database;
    private final long change;

    Past(Handle database, long change) {
        this.database = database;
        this.change = change;
    }

    /// Empty if the history does not reach back to that fence.
    static Optional<Past> atSerial(Handle database, long serial) {
        return database.select("select number from change where serial <= ? order by serial desc limit 1", serial)
                .mapTo(long.class)
                .findOne()
                .map(change -> new Past(database, change));
    }

    public long change() {
        return change;
    }

    @Override
    public @Nullable Item get(Key key) {
        return database.select(
                        "select after from edit where kind = ? and owner = ? and name = ? and change <= ? order by change desc limit 1",
                        key.kind().word(),
                        key.owner(),
                        key.name(),
                        change)
                .mapTo(String.class)
                .findOne()
                .map(json -> History.item(key.kind(), json))
                .orElse(null);
    }

    @Override
    public List<Item> between(Key from, Key to) {
        Kind kind = from.kind();
        return database
                .select("""
                        select after from (
                            select distinct on (owner, name) after from edit
                            where kind = ? and owner >= ? and owner <= ? and change <= ? order by owner, name, change desc
                        ) as latest where after is not null""", kind.word(), from.owner(), to.owner().replace("\0", ""), change)
                .map((row, _) -> History.item(kind, row.getString(1)))
                .list()
                .stream()
                .filter(item -> item.key().compareTo(from) >= 0 && item.key().compareTo(to) < 0)
                .sorted(Comparator.comparing(Item::key))
                .toList();
    }
}
