package dev.xokepoint.e2e.scale;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.e2e.scale.Fleet.Member;
import dev.xokepoint.kit.Role;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/// Steady requests through a load balancer that knows only `/health`. None is repeated.
final class Traffic implements AutoCloseable {
    final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    final AtomicInteger passed = new AtomicInteger();

    private final long end = System.nanoTime() + Duration.ofMinutes(5).toNanos();
    private final List<Thread> threads = new ArrayList<>();
    private volatile List<Member> healthy;
    private volatile boolean closed;

    private interface Step {
        void take() throws IOException, InterruptedException;
    }

    Traffic(Fleet fleet, Role role, int senders, Duration pause, Consumer<Member> request) {
        healthy = fleet.members(role);
        repeat(
                Duration.ofMillis(100),
                () -> healthy = fleet.members(role).stream()
                        .filter(member -> isHealthy(fleet, member))
                        .toList());
        for (int i = 0; i < senders; i++) {
            repeat(pause, () -> {
                List<Member> now = healthy;
                request.accept(now.get(ThreadLocalRandom.current().nextInt(now.size())));
                passed.incrementAndGet();
            });
        }
    }

    private static boolean isHealthy(Fleet fleet, Member member) {
        try {
            // A first answer can take seconds, and must not keep the balancer from seeing that another has stopped.
            return member.child().output().contains("is ready")
                    && fleet.get(member.url(), "/health").statusCode() == 200;
        } catch (IOException | InterruptedException gone) {
            return false;
        }
    }

    boolean reaches(Member member) {
        return healthy.contains(member);
    }

    private void repeat(Duration pause, Step step) {
        threads.add(Thread.ofVirtual().start(() -> {
            while (!closed && System.nanoTime() - end < 0) {
                try {
                    Thread.sleep(pause);
                    step.take();
                } catch (IOException | InterruptedException | RuntimeException | AssertionError e) {
                    failures.add(e);
                }
            }
        }));
    }

    @Override
    public void close() {
        closed = true;
        threads.forEach(Uninterruptibles::joinUninterruptibly);
    }
}
