package dev.xokepoint.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StrangersTest {
    @Test
    void aFloodIsCountedInTheNextSample() {
        var now = new AtomicReference<>(Instant.EPOCH);
        var strangers = new Strangers(now::get);

        long sampled = IntStream.range(0, 1000)
                .filter(_ -> strangers.sample().isPresent())
                .count();
        now.set(Instant.EPOCH.plusSeconds(60));

        assertThat(sampled).isEqualTo(60);
        assertThat(strangers.sample()).hasValue(940);
        assertThat(strangers.sample()).hasValue(0);
    }
}
