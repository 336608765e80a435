package dev.xokepoint.records;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/// Times as records hold them: microseconds since 1970.
public final class Micros {
    private Micros() {}

    public static long of(Instant time) {
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
    }

    public static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
