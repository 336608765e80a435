package dev.xokepoint.audit.follow;

import dev.xokepoint.kit.Words;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Repeats a job on a thread of its own. While it fails, the pauses grow, and the log hears of it once.
public final class Repeated implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Repeated.class);
    private static final long PAUSE_MILLIS = 1000;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;

    private final Thread thread;

    /// `step` returns whether there is more to do at once.
    public Repeated(String job, BooleanSupplier step) {
        thread = Thread.ofPlatform().name("audit: " + job).daemon().start(() -> run(job, step));
    }

    private static void run(String job, BooleanSupplier step) {
        boolean failing = false;
        for (long pause = PAUSE_MILLIS; ; ) {
            try {
                Thread.sleep(pause);
                pause = step.getAsBoolean() ? 0 : PAUSE_MILLIS;
                if (failing) {
                    log.info("Able to {} again", job);
                }
                failing = false;
            } catch (InterruptedException closed) {
                return;
            } catch (RuntimeException e) {
                if (!failing && !Thread.currentThread().isInterrupted()) {
                    log.warn("Cannot {}, and will keep trying: {}", job, Words.of(e));
                }
                pause = failing ? Math.min(2 * pause, LONGEST_PAUSE_MILLIS) : PAUSE_MILLIS;
                failing = true;
            }
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
