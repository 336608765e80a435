package dev.xokepoint.catalog.explain;

import dev.xokepoint.proto.audit.v1.CountCallsResponse;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Micros;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Calls by verdict and their latency, over time. The last period is still running.
public record Activity(Period total, List<Period> periods, List<Trial> reportOnly) {
    /// Latency runs from the decision to the end of the call. It is null if no call ended.
    public record Period(
            Instant start,
            long allow,
            long wouldDeny,
            long deny,
            long block,
            @Nullable Long medianMicros,
            @Nullable Long p99Micros) {
        public long calls() {
            return allow + wouldDeny + deny + block;
        }
    }

    /// The calls that an agent had let through while it was report-only.
    public record Trial(String agent, long allow, long wouldDeny) {}

    static Activity of(CountCallsResponse counted) {
        return new Activity(
                sum(counted.getPeriodsList()),
                counted.getPeriodsList().stream()
                        .map(period -> sum(List.of(period)))
                        .toList(),
                counted.getTrialsList().stream()
                        .map(trial -> new Trial(trial.getAgent(), trial.getAllow(), trial.getWouldDeny()))
                        .toList());
    }

    private static Period sum(List<CountCallsResponse.Period> periods) {
        Map<Integer, Long> verdicts = new TreeMap<>();
        SortedMap<Integer, Long> bands = new TreeMap<>();
        for (var period : periods) {
            period.getCallsByVerdictMap().forEach((verdict, calls) -> verdicts.merge(verdict, calls, Long::sum));
            period.getCallsByBandMap().forEach((band, calls) -> bands.merge(band, calls, Long::sum));
        }
        return new Period(
                Micros.instant(periods.getFirst().getStartMicros()),
                verdicts.getOrDefault(Verdict.VERDICT_ALLOW_VALUE, 0L),
                verdicts.getOrDefault(Verdict.VERDICT_WOULD_DENY_VALUE, 0L),
                verdicts.getOrDefault(Verdict.VERDICT_DENY_VALUE, 0L),
                verdicts.getOrDefault(Verdict.VERDICT_BLOCK_VALUE, 0L),
                quantile(bands, 0.5),
                quantile(bands, 0.99));
    }

    /// Only its band is known, so the calls of a band are taken to be spread evenly over it.
    private static @Nullable Long quantile(SortedMap<Integer, Long> bands, double share) {
        double rank = share * bands.values().stream().mapToLong(Long::longValue).sum();
        for (var band : bands.entrySet()) {
            if (rank <= band.getValue()) {
                return (long) Math.scalb(1 + rank / band.getValue(), band.getKey() - 1);
            }
            rank -= band.getValue();
        }
        return null;
    }
}
