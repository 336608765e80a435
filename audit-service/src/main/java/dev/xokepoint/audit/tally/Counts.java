package dev.xokepoint.audit.tally;

import dev.xokepoint.records.ReferenceCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// What a stretch of commits adds to the `tallies` table.
final class Counts {
    static final long MINUTE_MICROS = 60_000_000;
    static final int HOUR = 60;
    static final int DAY = 24 * HOUR;
    /// The lengths of periods, in minutes. Any range is a few dozen of them.
    static final List<Integer> SPANS = List.of(1, HOUR, DAY, 30 * DAY);
    /// For one agent and reason in one day. A caller can invent any number of tools and servers.
    static final int MAX_CAUSES = 50;

    private record Cell(int span, long start, Cause cause) {
        Cell within(int longer, Cause named) {
            return new Cell(longer, start - Math.floorMod(start, longer), named);
        }
    }

    private record Count(long calls, long first, long last, String code) {
        Count plus(Count other) {
            Count later = last > other.last ? this : other;
            return new Count(calls + other.calls, Math.min(first, other.first), later.last, later.code);
        }
    }

    private final Map<Cell, Count> minutes = new LinkedHashMap<>();

    void add(Cause cause, long calls, long micros, String code) {
        minutes.merge(
                new Cell(1, Math.floorDiv(micros, MINUTE_MICROS), cause),
                new Count(calls, micros, micros, code),
                Count::plus);
    }

    void save(Connection database) throws SQLException {
        Map<Cell, Set<Cause>> named = namedSoFar(database);
        Map<Cell, Count> cells = new HashMap<>();
        minutes.forEach((minute, count) -> {
            Cause cause = minute.cause();
            if (!cause.server().isEmpty()) {
                Set<Cause> alike = named.computeIfAbsent(minute.within(DAY, cause.others()), _ -> new HashSet<>());
                if (alike.size() < MAX_CAUSES) {
                    alike.add(cause);
                } else if (!alike.contains(cause)) {
                    cause = cause.others();
                }
            }
            for (int span : SPANS) {
                cells.merge(minute.within(span, cause), count, Count::plus);
            }
        });
        try (var upsert = database.prepareStatement("""
                insert into tallies values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, array[?, ?])
                on conflict on constraint tallies_pkey do update set calls = tallies.calls + excluded.calls,
                    earliest = least(tallies.earliest, excluded.earliest), latest = greatest(tallies.latest, excluded.latest)""")) {
            for (var entry : cells.entrySet()) {
                Cell cell = entry.getKey();
                Cause cause = cell.cause();
                Count count = entry.getValue();
                int column = 1;
                for (Object value : List.<Object>of(
                        cell.span(),
                        cell.start(),
                        cause.verdict(),
                        cause.reason(),
                        cause.outcome(),
                        cause.band(),
                        cause.agent(),
                        cause.server(),
                        cause.tool(),
                        count.calls(),
                        count.first(),
                        count.last(),
                        ReferenceCode.parse(count.code())
                                .map(ReferenceCode::bits)
                                .orElse(0L))) {
                    upsert.setObject(column++, value);
                }
                upsert.addBatch();
            }
            upsert.executeBatch();
        }
    }

    /// The causes that have a name of their own, by their day and the cause that takes the rest.
    private Map<Cell, Set<Cause>> namedSoFar(Connection database) throws SQLException {
        Map<Cell, Set<Cause>> named = new HashMap<>();
        long[] days = minutes.keySet().stream()
                .filter(cell -> !cell.cause().server().isEmpty())
                .mapToLong(cell -> cell.within(DAY, cell.cause()).start())
                .distinct()
                .toArray();
        try (var select = database.prepareStatement("""
                select start, verdict, reason, outcome, agent, server, tool from tallies
                where span = ? and start = any(?) and server <> ''""")) {
            select.setInt(1, DAY);
            select.setObject(2, days);
            try (var row = select.executeQuery()) {
                while (row.next()) {
                    var cause = new Cause(
                            row.getInt(2),
                            row.getInt(3),
                            row.getInt(4),
                            0,
                            row.getString(5),
                            row.getString(6),
                            row.getString(7));
                    named.computeIfAbsent(new Cell(DAY, row.getLong(1), cause.others()), _ -> new HashSet<>())
                            .add(cause);
                }
            }
        }
        return named;
    }
}
