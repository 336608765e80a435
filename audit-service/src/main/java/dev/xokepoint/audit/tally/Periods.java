package dev.xokepoint.audit.tally;

import dev.xokepoint.proto.audit.v1.CountCallsRequest;
import dev.xokepoint.proto.audit.v1.CountCallsResponse;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.pdp.v1.Verdict;
import io.grpc.Status;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;

/// Reads the tallies as a series over time. It blocks.
public final class Periods {
    private static final int MAX_PERIODS = 1000;

    private Periods() {}

    public static CountCallsResponse count(Connection database, CountCallsRequest request) throws SQLException {
        int step = request.getPeriodMinutes();
        int periods = request.getPeriods();
        if (step < 1 || periods < 1 || periods > MAX_PERIODS) {
            throw Status.INVALID_ARGUMENT
                    .withDescription("Ask for 1 to " + MAX_PERIODS + " periods of at least a minute.")
                    .asRuntimeException();
        }
        long first = (Math.floorDiv(request.getUntilMicros(), step * Counts.MINUTE_MICROS) - periods + 1) * step;
        var series = CountCallsResponse.newBuilder();
        for (long period = 0; period < periods; period++) {
            series.addPeriodsBuilder().setStartMicros((first + period * step) * Counts.MINUTE_MICROS);
        }
        Map<String, CountCallsResponse.Trial.Builder> trials = new TreeMap<>();
        // A call whose server failed has a second count, with a verdict and an outcome.
        try (var select = database.prepareStatement("""
                select period, verdict, band, agent, sum(calls) from (
                    select (start - ?) / ? as period, verdict, band, agent, calls from tallies
                    where span = ? and start >= ? and start < ?
                        and (outcome = 0 and verdict > 0 or band > 0 and outcome <> ?)) as cells
                group by grouping sets ((period, verdict, band), (verdict, agent)) having sum(calls) > 0""")) {
            int column = 1;
            for (long value : new long[] {
                first, step, spanOf(step), first, first + (long) periods * step, Outcome.Kind.KIND_NOT_RUN_VALUE
            }) {
                select.setLong(column++, value);
            }
            try (var row = select.executeQuery()) {
                while (row.next()) {
                    int verdict = row.getInt(2);
                    String agent = row.getString(4);
                    long calls = row.getLong(5);
                    if (agent == null && verdict == 0) {
                        series.getPeriodsBuilder(row.getInt(1)).putCallsByBand(row.getInt(3), calls);
                    } else if (agent == null) {
                        series.getPeriodsBuilder(row.getInt(1)).putCallsByVerdict(verdict, calls);
                    } else if (verdict == Verdict.VERDICT_WOULD_DENY_VALUE) {
                        trial(trials, agent).setWouldDeny(calls);
                    } else if (verdict == Verdict.VERDICT_ALLOW_VALUE && !agent.isEmpty()) {
                        trial(trials, agent).setAllow(calls);
                    }
                }
            }
        }
        trials.values().forEach(series::addTrials);
        return series.build();
    }

    private static CountCallsResponse.Trial.Builder trial(
            Map<String, CountCallsResponse.Trial.Builder> trials, String agent) {
        return trials.computeIfAbsent(
                agent, _ -> CountCallsResponse.Trial.newBuilder().setAgent(agent));
    }

    /// The longest that a period is made of.
    private static int spanOf(int step) {
        return Counts.SPANS.stream().filter(span -> step % span == 0).reduce(1, Math::max);
    }
}
