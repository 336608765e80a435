package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.json.Json;
import dev.xokepoint.policy.relations.Fences;
import dev.xokepoint.proto.audit.v1.Change;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/// The catalog's tables, on one connection.
public final class History {
    private static final JsonMapper JSON = Json.TRUSTED.mapper();

    private static final List<String> CONFIGURED = Arrays.stream(Kind.values())
            .filter(Kind::configured)
            .map(Kind::word)
            .toList();

    public record Authored(Author author, Edit edit) {}

    /// A change without its edits. `touched` counts its items by kind.
    public record Entry(
            long change, Instant time, String who, String means, boolean inForce, Map<String, Integer> touched) {}

    private final Handle database;

    History(Handle database) {
        this.database = database;
    }

    /// What was changed, of the things that a configuration file holds, since the last `apply`.
    public List<Authored> sinceApply() {
        return database.select("""
                        select * from edit join change on number = change
                        where change > (select coalesce(max(number), 0) from change where means = :apply)
                          and kind in (<kinds>)
                        order by change""")
                .bind("apply", Author.APPLY)
                .bindList("kinds", CONFIGURED)
                .map((row, _) -> new Authored(new Author(row.getString("author"), row.getString("means")), edit(row)))
                .list();
    }

    /// The newest changes that are older than `change`.
    public List<Entry> before(long change, int limit) {
        // With `=`, one bulk change makes the planner take each for as large, and read every edit for each.
        return database.select("""
                        select number, made_at, author, means, number <= (select change from live), (
                            select coalesce(json_object_agg(kind, count order by kind), '{}')
                            from (select kind, count(*) from edit where change between number and number group by kind) as kinds)
                        from change where number < ? order by number desc limit ?""", change, limit)
                .map((row, _) -> new Entry(
                        row.getLong(1),
                        row.getTimestamp(2).toInstant(),
                        row.getString(3),
                        row.getString(4),
                        row.getBoolean(5),
                        JSON.readerForMapOf(Integer.class).readValue(row.getString(6))))
                .list();
    }

    /// For each thing that a configuration file holds and that was edited after `change`, the first such edit.
    public List<Edit> firstEditsAfter(long change) {
        return database.select("""
                        select distinct on (kind, owner, name) * from edit
                        where change > :change and kind in (<kinds>)
                        order by kind, owner, name, change""")
                .bind("change", change)
                .bindList("kinds", CONFIGURED)
                .map((row, _) -> edit(row))
                .list();
    }

    /// The items that a fence stood for.
    public Optional<Past> atSerial(long serial) {
        return Past.atSerial(database, serial);
    }

    public Past after(long change) {
        return new Past(database, change);
    }

    public Outbox outbox() {
        return new Outbox(database);
    }

    /// The fence in force, and those that are planned.
    List<String> fences() {
        return Stream.concat(
                        Stream.of(position().fence()), plannedWrites().stream().map(Write::fence))
                .toList();
    }

    /// The name of every OpenFGA store that this installation has had.
    String storeName() {
        return database.select("select ? || '-' || installation from live", Author.SELF)
                .mapTo(String.class)
                .one();
    }

    Position position() {
        return database.select("select fence, change, (select serial from change where number = live.change) from live")
                .map((row, _) -> new Position(row.getString(1), row.getLong(2), row.getLong(3)))
                .one();
    }

    /// False if the database was restored to before this position.
    boolean passedThrough(Position position) {
        return database.select(
                        "select exists (select from change where number = ? and serial = ?)",
                        position.change(),
                        position.changeSerial())
                .mapTo(boolean.class)
                .one();
    }

    List<Item> items() {
        return database.select("select kind, value from item")
                .map((row, _) -> item(Kind.of(row.getString(1)), row.getString(2)))
                .list();
    }

    /// The edits of the changes after `from`, up to and including `to`.
    public List<Edit> edits(long from, long to) {
        return database.select("select * from edit where change > ? and change <= ? order by change", from, to)
                .map((row, _) -> edit(row))
                .list();
    }

    /// Some of one change's edits, in order of the words of their keys.
    public List<Edit> edits(long change, List<String> kinds, int skip, int limit) {
        return database.select("""
                        select * from edit join (
                            select kind, owner, name, change from edit where change = :change and kind in (<kinds>)
                            order by kind, owner, name offset :skip limit :limit
                        ) as wanted using (kind, owner, name, change)""")
                .bind("change", change)
                .bindList("kinds", kinds)
                .bind("skip", skip)
                .bind("limit", limit)
                .map((row, _) -> edit(row))
                .list();
    }

    long lastChange() {
        return database.select("select coalesce(max(number), 0) from change")
                .mapTo(long.class)
                .one();
    }

    int writesLeft() {
        return database.select("select count(*) from planned_write")
                .mapTo(int.class)
                .one();
    }

    List<Write> plannedWrites() {
        return database.select("select body from planned_write order by serial")
                .map((row, _) -> JSON.readValue(row.getString(1), Write.class))
                .list();
    }

    /// Promises a change: from here on it takes effect, whoever finishes it. Its Writes replace any that were planned.
    void commit(Author author, Instant time, List<Edit> edits, List<Write> writes) {
        long number = writes.getLast().change();
        database.useTransaction(_ -> {
            database.execute(
                    "insert into change values (?, ?, ?, ?, ?)",
                    number,
                    serialOf(writes.getFirst()),
                    time,
                    author.who(),
                    author.means());
            var rows = database.prepareBatch("insert into edit values (?, ?, ?, ?, ?, ?)");
            for (Edit edit : edits) {
                Key key = edit.key();
                rows.bind(0, number)
                        .bind(1, key.kind().word())
                        .bind(2, key.owner())
                        .bind(3, key.name());
                rows.bind(4, json(edit.before())).bind(5, json(edit.after())).add();
            }
            rows.execute();
            outbox().add(author, time, Change.newBuilder().setNumber(number));
            database.execute("delete from planned_write");
            var plan = database.prepareBatch("insert into planned_write values (?, ?)");
            writes.forEach(write -> plan.add(serialOf(write), JSON.writeValueAsString(write)));
            plan.execute();
        });
    }

    /// Notes that a Write, and so every one before it, is in OpenFGA.
    void written(Write write) {
        database.useTransaction(_ -> {
            long from = position().change();
            if (from < write.change()) {
                database.execute("""
                        with latest as (
                            select distinct on (kind, owner, name) kind, owner, name, after from edit
                            where change > ? and change <= ? order by kind, owner, name, change desc
                        ), removed as (
                            -- In the edits' own collation, it would read every item.
                            delete from item where (kind, owner, name) in (
                              select kind collate "default", owner collate "default", name collate "default"
                              from latest where after is null)
                        )
                        insert into item select * from latest where after is not null
                        on conflict (kind, owner, name) do update set value = excluded.value""", from, write.change());
            }
            database.execute("update live set fence = ?, change = ?", write.fence(), write.change());
            database.execute("delete from planned_write where serial <= ?", serialOf(write));
        });
    }

    private static long serialOf(Write write) {
        return Fences.parse(write.fence()).getSerial();
    }

    private static Edit edit(ResultSet row) throws SQLException {
        var key = new Key(Kind.of(row.getString("kind")), row.getString("owner"), row.getString("name"));
        return new Edit(key, item(key, row.getString("before")), item(key, row.getString("after")));
    }

    private static @Nullable Item item(Key key, @Nullable String json) {
        return json == null ? null : item(key.kind(), json);
    }

    static Item item(Kind kind, String json) {
        return JSON.readValue(json, kind.type());
    }

    private static @Nullable String json(@Nullable Item item) {
        return item == null ? null : JSON.writeValueAsString(item);
    }
}
