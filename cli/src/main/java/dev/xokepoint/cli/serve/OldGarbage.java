package dev.xokepoint.cli.serve;

import com.google.common.util.concurrent.Uninterruptibles;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.time.Duration;

/// Has the old generation collected once it has doubled. Left alone, the parallel collector lets garbage fill the
/// largest heap first, which is half of the machine's memory.
public final class OldGarbage {
    private static final long LEAST_BYTES = 32 << 20;

    /// Keeps the pauses below a two-hundredth of the time, and so out of the 99th percentile.
    private static final int REST = 200;

    /// This much ends a rest.
    private static final long MOST_BYTES = 256 << 20;

    private OldGarbage() {}

    public static void bound() {
        ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("PS Old Gen"))
                .forEach(old -> Thread.ofPlatform().name("old-garbage").daemon().start(() -> watch(old)));
    }

    private static void watch(MemoryPoolMXBean old) {
        long rested = System.nanoTime();
        while (true) {
            long now = System.nanoTime();
            long live = old.getCollectionUsage().getUsed();
            if (old.getUsage().getUsed() - live > Math.max(live, now - rested > 0 ? LEAST_BYTES : MOST_BYTES)) {
                System.gc();
                rested = now + (System.nanoTime() - now) * REST;
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
        }
    }
}
