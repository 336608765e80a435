package dev.xokepoint.kit.telemetry;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ReadinessTest {
    @Test
    void askersShareAnAnswerUntilItIsStale() {
        var now = new AtomicLong();
        var tries = new AtomicInteger();
        var readiness = new Readiness(now::get);
        readiness.needs("sound", () -> completedFuture(true));
        readiness.needs("flaky", () -> {
            if (tries.incrementAndGet() == 2) {
                throw new IllegalStateException("it broke");
            }
            return completedFuture(true);
        });

        assertThat(readiness.lacks().join()).isEmpty();
        now.addAndGet(Readiness.FRESH.toNanos() - 1);
        assertThat(readiness.lacks().join()).isEmpty();
        now.addAndGet(1);
        assertThat(readiness.lacks().join()).containsExactly("flaky: it broke");
        now.addAndGet(Readiness.FRESH.toNanos());
        assertThat(readiness.lacks().join()).isEmpty();
    }
}
