package dev.xokepoint.catalog.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.proto.audit.v1.CountCallsResponse;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ActivityTest {
    @Test
    void aQuantileLiesInTheBandOfTheTrueOne() {
        var random = new Random(9);
        for (int round = 0; round < 200; round++) {
            long[] micros = random.longs(1 + random.nextInt(300), 1, 1L << (1 + random.nextInt(30)))
                    .sorted()
                    .toArray();
            var counted = CountCallsResponse.newBuilder();
            counted.addPeriodsBuilder();
            counted.addPeriodsBuilder();
            for (long each : micros) {
                var period = counted.getPeriodsBuilder(random.nextInt(2));
                int band = Long.SIZE - Long.numberOfLeadingZeros(each);
                period.putCallsByBand(band, period.getCallsByBandOrDefault(band, 0) + 1);
            }

            Activity.Period total = Activity.of(counted.build()).total();

            long median = Long.highestOneBit(micros[(int) Math.ceil(0.5 * micros.length) - 1]);
            long p99 = Long.highestOneBit(micros[(int) Math.ceil(0.99 * micros.length) - 1]);
            assertThat(total.medianMicros()).isBetween(median, 2 * median);
            assertThat(total.p99Micros()).isBetween(p99, 2 * p99);
        }
    }
}
