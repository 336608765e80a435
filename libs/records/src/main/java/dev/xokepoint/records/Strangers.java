package dev.xokepoint.records;

import java.time.InstantSource;
import java.util.OptionalLong;

/// Samples requests that have no valid token, so that strangers cannot fill the disk.
final class Strangers {
    static final int SAMPLES_A_MINUTE = 60;

    private final InstantSource clock;
    private long minute;
    private int sampled;
    private long skipped;

    Strangers(InstantSource clock) {
        this.clock = clock;
    }

    /// Empty if this one is only counted. Otherwise, how many were since the last sample.
    synchronized OptionalLong sample() {
        long now = clock.millis() / 60_000;
        if (now != minute) {
            minute = now;
            sampled = 0;
        }
        if (sampled == SAMPLES_A_MINUTE) {
            skipped++;
            return OptionalLong.empty();
        }
        sampled++;
        var since = OptionalLong.of(skipped);
        skipped = 0;
        return since;
    }
}
