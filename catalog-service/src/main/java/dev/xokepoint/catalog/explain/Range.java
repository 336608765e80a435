package dev.xokepoint.catalog.explain;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;

import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.CountCallsRequest;
import dev.xokepoint.records.Micros;
import java.time.Instant;
import java.util.stream.Stream;

/// How far back calls are counted, and in which periods.
public enum Range {
    HOUR(1, 60),
    DAY(60, 24),
    WEEK(6 * 60, 28);

    private final int periodMinutes;
    private final int periods;

    Range(int periodMinutes, int periods) {
        this.periodMinutes = periodMinutes;
        this.periods = periods;
    }

    /// A day, if none is typed.
    public static Range of(String typed) {
        return Stream.of(values())
                .filter(range -> typed.isEmpty() ? range == DAY : range.word().equals(typed))
                .findAny()
                .orElseThrow(() -> INVALID.because(Hints.quote(typed) + " is no range. They are: hour, day, week."));
    }

    public String word() {
        return Words.of(this);
    }

    CountCallsRequest until(Instant now) {
        return CountCallsRequest.newBuilder()
                .setUntilMicros(Micros.of(now))
                .setPeriodMinutes(periodMinutes)
                .setPeriods(periods)
                .build();
    }
}
