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

    /// Up to this many commits are found by their keys and sorted. If more match, reading back in time soon meets some.
    private static final int FEW = 2000;

    private static final String MATCHING =
            " from commits where committed_at between ? and ? and (committed_at, id) <= (?, ?) and keys @> ?";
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

    /// Sets the page's `next` if it is full.
    private List<Entry> candidates(SearchResponse.Builder page) throws SQLException {
        List<Entry> found = new ArrayList<>();
        long bytes = 0;
        // A plan is cached by its text, so each way has its own.
        String way = choosePlan();
        try (var select = prepare(
                "select /* " + way + " */ " + Commit.COLUMNS + MATCHING + " order by committed_at desc, id desc")) {
            select.setFetchSize(16);
            try (var rows = select.executeQuery()) {
                while (rows.next()) {
                    for (Entry entry : Entry.allOf(Commit.of(rows)).reversed()) {
                        if (isWanted(entry)) {
                            found.add(entry);
                            bytes += entry.bytes();
                            if (found.size() == size || bytes > MAX_PAGE_BYTES) {
                                page.setNext(Cursor.newBuilder()
                                        .setTimeMicros(Micros.of(entry.place().time()))
                                        .setCommit(entry.place().id())
                                        .setIndex(entry.index()));
                                return found;
                            }
                        }
                    }
                }
            }
        }
        return found;
    }

    private boolean isWanted(Entry entry) {
        return (entry.place().id() != from.getCommit() || entry.index() < from.getIndex()) && entry.matches(filter);
    }

    /// PostgreSQL has no statistics by which to tell a rare key from a common one.
    private String choosePlan() throws SQLException {
        if (keys.length > 0) {
            use("bitmapscan", "indexscan");
            try (var probe =
                            prepare("select count(*) from (select" + MATCHING + " limit " + FEW + ") as some_of_them");
                    var count = probe.executeQuery()) {
                if (count.next() && count.getInt(1) < FEW) {
                    return "by keys";
                }
            }
        }
        use("indexscan", "bitmapscan");
        return "by time";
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
        statement.setObject(1, Micros.instant(filter.getSinceMicros()).atOffset(ZoneOffset.UTC));
        statement.setObject(2, until);
        statement.setObject(3, until);
        statement.setLong(4, from.getCommit());
        statement.setObject(5, keys);
        return statement;
    }
}
