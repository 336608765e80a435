package dev.xokepoint.catalog.publish;

import dev.xokepoint.kit.Words;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// The catalog's background work: learning of other instances' changes, recording them, and keeping the store whole.
public final class Upkeep implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Upkeep.class);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(250);
    private static final Duration MEND_PAUSE = Duration.ofSeconds(1);

    private final List<Thread> threads;
    private volatile boolean closed;

    /// Completes `ready` once the live snapshot has this instance's identity.
    public Upkeep(Peers peers, Publisher publisher, Runnable courier, CompletableFuture<Boolean> ready) {
        threads = List.of(
                start(() -> {
                    repeat("read the catalog", Duration.ZERO, peers::keepUp);
                    peers.leave();
                }),
                start(() -> repeat("record changes in the trail", MEND_PAUSE, courier)),
                start(() -> repeat("publish the policy", MEND_PAUSE, () -> {
                    if (ready.isDone()) {
                        publisher.mend();
                        publisher.renewKeys();
                    } else {
                        publisher.introduce();
                        ready.complete(true);
                    }
                })));
    }

    private static Thread start(Runnable job) {
        return Thread.ofVirtual().name("catalog-upkeep").start(job);
    }

    /// An outage is logged when it begins and when it ends.
    private void repeat(String job, Duration pause, Runnable work) {
        boolean failing = false;
        while (!closed) {
            try {
                work.run();
                if (failing) {
                    log.info("Can {} again", job);
                }
                failing = false;
            } catch (RuntimeException e) {
                if (!failing && !closed) {
                    log.warn("Cannot {}, and will keep trying: {}", job, Words.of(e));
                }
                failing = true;
            }
            try {
                Thread.sleep(failing ? pause.plus(RETRY_PAUSE) : pause);
            } catch (InterruptedException closing) {
                return;
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        threads.forEach(Thread::interrupt);
    }
}
