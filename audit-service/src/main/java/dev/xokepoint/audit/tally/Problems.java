package dev.xokepoint.audit.tally;

import dev.xokepoint.audit.lookup.Search;
import dev.xokepoint.proto.audit.v1.ListProblemsRequest;
import dev.xokepoint.proto.audit.v1.ListProblemsResponse;
import dev.xokepoint.proto.audit.v1.Problem;
import dev.xokepoint.records.Micros;
import dev.xokepoint.records.ReferenceCode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/// Reads the tallies of calls that went wrong, and drops old ones. It blocks.
public final class Problems {
    /// Older tallies are kept by the hour.
    private static final Duration BY_THE_MINUTE = Duration.ofDays(2);

    private Problems() {}

    public static ListProblemsResponse list(Connection database, ListProblemsRequest request) throws SQLException {
        // Minutes up to the next whole hour, hours up to the next whole day, and so on.
        long[] starts = new long[Counts.SPANS.size()];
        long[] ends = new long[starts.length];
        long from = firstMinute(database, request.getSinceMicros());
        for (int i = 0; i < starts.length; i++) {
            starts[i] = from;
            from = i + 1 < starts.length
                    ? Math.ceilDiv(from, Counts.SPANS.get(i + 1)) * Counts.SPANS.get(i + 1)
                    : Long.MAX_VALUE;
            ends[i] = from;
        }
        try (var settings = database.createStatement()) {
            // Tens of thousands of causes would otherwise be grouped and sorted on disk.
            settings.execute("set local work_mem = '64MB'; set local enable_sort = off");
        }
        var list = ListProblemsResponse.newBuilder();
        try (var select = database.prepareStatement("""
                select verdict, reason, outcome, agent, server, tool, sum(calls), min(earliest), max(latest), count(*) over ()
                from unnest(?::bigint[], ?, ?) as periods (length, low, high),
                    lateral (select * from tallies where span = length and start >= low and start < high offset 0) as cells
                where verdict > 0 and reason + outcome > 0 and ? in ('', agent) and ? in ('', server)
                    and ? in (0, verdict)
                group by 1, 2, 3, 4, 5, 6 having sum(calls) > 0 order by 7 desc, 9 desc limit ?""")) {
            select.setObject(
                    1, Counts.SPANS.stream().mapToLong(Integer::longValue).toArray());
            select.setObject(2, starts);
            select.setObject(3, ends);
            select.setString(4, Cause.storable(request.getAgent()));
            select.setString(5, Cause.storable(request.getServer()));
            select.setInt(6, request.getVerdictValue());
            select.setInt(7, request.getLimit() > 0 ? Math.min(request.getLimit(), Search.MAX_PAGE) : Search.MAX_PAGE);
            try (var row = select.executeQuery()) {
                while (row.next()) {
                    list.addProblems(problem(row)).setProblemsInAll(row.getLong(10));
                }
            }
        }
        return list.build();
    }

    private static Problem problem(ResultSet row) throws SQLException {
        Long[] latest = (Long[]) row.getArray(9).getArray();
        return Problem.newBuilder()
                .setVerdictValue(row.getInt(1))
                .setReasonValue(row.getInt(2))
                .setOutcomeValue(row.getInt(3))
                .setAgent(row.getString(4))
                .setServer(row.getString(5))
                .setTool(row.getString(6))
                .setCalls(row.getLong(7))
                .setFirstMicros(row.getLong(8))
                .setLastMicros(latest[0])
                .setReferenceCode(new ReferenceCode(latest[1]).toString())
                .build();
    }

    /// The start of the finest period that is still kept and holds the time.
    private static long firstMinute(Connection database, long sinceMicros) throws SQLException {
        long since = Math.floorDiv(sinceMicros, Counts.MINUTE_MICROS);
        try (var select = database.prepareStatement("select minutes_from, kept_from from tally_state");
                var row = select.executeQuery()) {
            row.next();
            return Math.max(since < row.getLong(1) ? since - Math.floorMod(since, Counts.HOUR) : since, row.getLong(2));
        }
    }

    /// Drops the minutes that are old at `now`, and every period that begins before the hour of `keptFrom`.
    public static void forget(Connection database, Instant now, Instant keptFrom) throws SQLException {
        try (var delete = database.prepareStatement("""
                with state as (update tally_state
                    set minutes_from = greatest(minutes_from, ?), kept_from = greatest(kept_from, ?) returning *)
                delete from tallies using state where start < kept_from or span = 1 and start < minutes_from""")) {
            delete.setLong(1, hourOf(now.minus(BY_THE_MINUTE)));
            delete.setLong(2, hourOf(keptFrom));
            delete.executeUpdate();
        }
    }

    private static long hourOf(Instant time) {
        return Micros.of(time.truncatedTo(ChronoUnit.HOURS)) / Counts.MINUTE_MICROS;
    }
}
