package dev.xokepoint.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class BatcherTest {
    private record Sent(List<Integer> items, CompletableFuture<Boolean> done) {}

    private final ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
    private final BlockingQueue<Sent> sent = new LinkedBlockingQueue<>();

    @AfterEach
    void stop() {
        loop.shutdownNow();
    }

    private Batcher<Integer> batcher(Duration patience) {
        return new Batcher<>(loop, new Batcher.Limits<>(Integer::longValue, 10, patience), items -> {
            var done = new CompletableFuture<Boolean>();
            sent.add(new Sent(items, done));
            return done;
        });
    }

    @Test
    void whatArrivesDuringOneBatchFormsTheNextUpToItsWeight() throws Exception {
        var batcher = batcher(Duration.ofHours(1));
        batcher.add(1);
        Sent first = sent.take();

        List.of(2, 3, 20, 4).forEach(batcher::add);
        loop.submit(() -> {}).get();
        assertThat(sent).isEmpty();
        first.done().completeExceptionally(new IllegalStateException("a failure ends a batch too"));

        assertThat(first.items()).containsExactly(1);
        assertThat(sent.take().items()).containsExactly(2, 3);
        assertThat(sent.take().items()).containsExactly(20);
        assertThat(sent.take().items()).containsExactly(4);
    }

    @Test
    void aStuckBatchDoesNotHoldBackTheNext() throws Exception {
        var batcher = batcher(Duration.ofMillis(1));
        batcher.add(1);
        sent.take();

        batcher.add(2);

        assertThat(sent.take().items()).containsExactly(2);
    }
}
