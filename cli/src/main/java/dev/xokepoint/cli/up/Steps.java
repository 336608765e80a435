package dev.xokepoint.cli.up;

import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// The steps of a start, side by side. The first failure ends the wait for all.
final class Steps {
    interface Step {
        void run() throws Exception;
    }

    private static final Logger LOG = LoggerFactory.getLogger(Steps.class);
    private static final int LIMIT_MINUTES = 3;

    private final Map<String, CompletableFuture<?>> steps = new ConcurrentSkipListMap<>();
    private final CompletableFuture<@Nullable Void> failure = new CompletableFuture<>();

    /// @param needs earlier steps that this one waits for
    void add(String name, Step step, String... needs) {
        var done = new CompletableFuture<String>();
        steps.put(name, done);
        Thread.ofPlatform().daemon().name("start-" + name).start(() -> {
            Stream.of(needs).map(steps::get).forEach(CompletableFuture::join);
            try {
                step.run();
                LOG.info("{} is ready", name);
                done.complete(name);
            } catch (StartException e) {
                failure.completeExceptionally(e);
            } catch (Exception | LinkageError e) {
                LOG.error("{} did not start", name, e);
                failure.completeExceptionally(new StartException(name + " did not start: " + Words.of(e), e));
            }
        });
    }

    void await(Path logs) {
        var all = CompletableFuture.allOf(steps.values().toArray(CompletableFuture[]::new));
        try {
            CompletableFuture.anyOf(all, failure)
                    .orTimeout(LIMIT_MINUTES, TimeUnit.MINUTES)
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof TimeoutException) {
                steps.values().removeIf(CompletableFuture::isDone);
                throw new StartException(
                        "Not ready after " + LIMIT_MINUTES + " minutes: " + String.join(", ", steps.keySet()) + " (see "
                                + logs + ").",
                        e);
            }
            throw e.getCause() instanceof StartException cause ? cause : e;
        }
    }
}
