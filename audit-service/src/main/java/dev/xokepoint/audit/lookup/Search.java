package dev.xokepoint.audit.lookup;

import static java.util.stream.Collectors.toSet;

import dev.xokepoint.audit.store.Commit;
import dev.xokepoint.audit.store.Keys;
import dev.xokepoint.proto.audit.v1.Cursor;
import dev.xokepoint.proto.audit.v1.Filter;
import dev.xokepoint.proto.audit.v1.SearchRequest;
import dev.xokepoint.proto.audit.v1.SearchResponse;
import dev.xokepoint.records.Micros;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/// One page of the records that match a filter, newest first. It blocks, and needs a transaction.
public final class Search {
    public static final int MAX_PAGE = 1000;

    private static final int MAX_PAGE_BYTES = 16 << 20;
    /// A commit can have all of a filter's keys and no record that has them all. So a page ends, full or not, once
    /// this many entries were read.
    private static final int MAX_READ = 20_000;
    /// In entries.
    private static final int ROW_COST = 4;

    /// How many of the newest commits show what share of all have the keys.
    private static final int SAMPLE = 500;

    private static final String NEWEST_FIRST = " where committed_at between ? and ? and (committed_at, id) <= (?, ?)"
            + " order by committed_at desc, id desc limit ";
    private static final String BY_TIME =
            "select committed_at, id, case when keys @> ? then entries else '' end as entries from commits";
    /// The offset keeps the planner from the index of times, which it takes to be the more selective.
    private static final String BY_KEYS =
            "select * from (select " + Commit.COLUMNS + " from commits where keys @> ? offset 0) as found";
    private static final String PROBE = "select count(*), count(*) filter (where keys @> ?),"
            + " (select max(id) - min(id) from commits) from (select keys from commits" + NEWEST_FIRST + SAMPLE
            + ") as newest";
    private static final Cursor NEWEST = Cursor.newBuilder()
            .setTimeMicros(Micros.of(Instant.parse("9999-01-01T00:00:00Z")))
            .build();

    private final Connection database;
    private final Filter filter;
    private final long[] keys;
    private final Cursor from;
    private final int size;

    private Search(Connection database, SearchRequest request) {
        this.database = database;
        filter = request.getFilter();
        keys = Keys.of(filter);
        from = request.hasAfter() ? request.getAfter() : NEWEST;
        size = Math.clamp(request.getPageSize(), 1, MAX_PAGE);
    }

    public static SearchResponse page(Connection database, SearchRequest request) throws SQLException {
        return new Search(database, request).page();
    }

    private SearchResponse page() throws SQLException {
        var page = SearchResponse.newBuilder();
        List<Entry> found = candidates(page);
        Records records =
                Lookup.gather(database, found.stream().map(Entry::code).collect(toSet()));
        for (Entry entry : found) {
            String code = entry.code();
            // Any other entry under the code is shown within its record, or is a repeat.
            if (entry.equals(records.told(code))) {
                records.record(code).ifPresent(page::addRecords);
            }
        }
        return page.build();
    }

    /// Sets the page's `next` if there may be more.
    private List<Entry> candidates(SearchResponse.Builder page) throws SQLException {
        List<Entry> found = new ArrayList<>();
        long bytes = 0;
        try (var select = prepare(choosePlan() + NEWEST_FIRST + (MAX_READ / ROW_COST + 1))) {
            select.setFetchSize(64);
            try (var rows = select.executeQuery()) {
                for (int read = 0; rows.next(); ) {
                    Commit commit = Commit.of(rows);
                    List<Entry> entries = Entry.allOf(commit);
                    for (Entry entry : entries.reversed()) {
                        if (isWanted(entry)) {
                            found.add(entry);
                            bytes += entry.bytes();
                            if (found.size() == size || bytes > MAX_PAGE_BYTES) {
                                page.setNext(cursor(commit.place(), entry.index()));
                                return found;
                            }
                        }
                    }
                    read += entries.size() + ROW_COST;
                    if (read > MAX_READ && commit.place().id() != from.getCommit()) {
                        page.setNext(cursor(commit.place(), 0));
                        return found;
                    }
                }
            }
        }
        return found;
    }

    private static Cursor.Builder cursor(Commit.Place place, int index) {
        return Cursor.newBuilder()
                .setTimeMicros(Micros.of(place.time()))
                .setCommit(place.id())
                .setIndex(index);
    }

    private boolean isWanted(Entry entry) {
        return (entry.place().id() != from.getCommit() || entry.index() < from.getIndex()) && entry.matches(filter);
    }

    /// PostgreSQL has no statistics by which to tell a rare key from a common one.
    private String choosePlan() throws SQLException {
        use("indexscan", "bitmapscan");
        if (keys.length > 0) {
            try (var probe = prepare(PROBE);
                    var count = probe.executeQuery()) {
                if (count.next()
                        && count.getInt(1) == SAMPLE
                        && isRare(count.getDouble(2) / SAMPLE, count.getLong(3))) {
                    use("bitmapscan", "indexscan");
                    return BY_KEYS;
                }
            }
        }
        return BY_TIME;
    }

    /// By keys, every page reads every commit that has them. By time, it reads `size / share` commits, and all pages
    /// together read the trail once.
    private boolean isRare(double share, long commits) {
        return share < 0.05 && share * commits * share < size;
    }

    private void use(String scan, String other) throws SQLException {
        try (var settings = database.createStatement()) {
            settings.execute("set local enable_seqscan = off; set local enable_%s = on; set local enable_%s = off"
                    .formatted(scan, other));
        }
    }

    private PreparedStatement prepare(String sql) throws SQLException {
        var until = Micros.instant(from.getTimeMicros()).atOffset(ZoneOffset.UTC);
        PreparedStatement statement = database.prepareStatement(sql);
        statement.setObject(1, keys);
        statement.setObject(2, Micros.instant(filter.getSinceMicros()).atOffset(ZoneOffset.UTC));
        statement.setObject(3, until);
        statement.setObject(4, until);
        statement.setLong(5, from.getCommit());
        return statement;
    }
}
