package dev.xokepoint.cli.process;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/// Starts children, starts them again when they die, and stops them.
public final class Supervisor {
    private static final Duration RESTART_DELAY = Duration.ofSeconds(1);

    /// A child that dies again within this time is not announced again.
    private static final Duration QUIET = Duration.ofSeconds(10);

    private final Path logs;
    private final Consumer<String> announce;
    private final Map<String, Child> children = new ConcurrentHashMap<>();
    private boolean stopping;

    public Supervisor(Path logs, Consumer<String> announce) {
        this.logs = logs;
        this.announce = announce;
    }

    public synchronized Child start(Program program) throws IOException {
        if (stopping) {
            throw new StartException("Xokepoint was stopped before it was ready.");
        }
        var child = new Child(program, logs);
        children.put(program.name(), child);
        return child;
    }

    /// Runs a program to its end, which must be a success.
    public void run(Program program) throws IOException {
        Child child = start(program);
        int status = child.awaitExit();
        children.remove(program.name());
        if (status != 0) {
            throw child.failure("failed");
        }
    }

    /// From now on, starts the program again whenever it ends.
    public void keepRunning(Program program, Runnable restarted) {
        Thread.ofPlatform().daemon().name("keep-" + program.name()).start(() -> {
            long quietUntil = System.nanoTime();
            for (Child child; (child = children.get(program.name())) != null; ) {
                int status = child.awaitExit();
                Uninterruptibles.sleepUninterruptibly(RESTART_DELAY);
                if (isStopping()) {
                    return;
                }
                if (System.nanoTime() - quietUntil >= 0) {
                    announce.accept(program.name() + " ended with status " + status + ", and is being started again.");
                }
                quietUntil = System.nanoTime() + QUIET.toNanos();
                try {
                    start(program);
                    restarted.run();
                } catch (IOException | StartException e) {
                    announce.accept("Cannot start " + program.name() + " again: " + Words.of(e));
                }
            }
        });
    }

    private synchronized boolean isStopping() {
        return stopping;
    }

    public Map<String, Long> pids() {
        var pids = new TreeMap<String, Long>();
        children.forEach((name, child) -> pids.put(name, child.pid()));
        return pids;
    }

    /// Starts nothing more, and wakes any child that is frozen.
    public synchronized void beginStopping() {
        stopping = true;
        children.values().forEach(Child::thaw);
    }

    /// Sends SIGTERM, with no limit on what the child then does. Completes when it has ended.
    public CompletableFuture<?> terminate(String name) {
        Child child = children.get(name);
        return child == null ? CompletableFuture.completedFuture(true) : child.terminate();
    }

    /// Stops the named children in this order, then any others.
    public void stop(List<String> order) {
        for (String name : order) {
            Child child = children.remove(name);
            if (child != null) {
                child.stop();
            }
        }
        children.values().forEach(Child::stop);
    }
}
