package dev.xokepoint.pdp.fence;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.catalog.v1.Fence;
import dev.xokepoint.snapshots.Pushes;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;

/// Answers a question from one live state of the policy. It asks from a known fence, and then reads the
/// fence: if that has not moved, no Write came between, whatever was cached and whichever push was lost.
public final class Fenced {
    private static final long PUSH_POLL_MILLIS = 2;
    private static final int PATIENT_POLLS = 12;
    private static final long UNSETTLED_PAUSE_MILLIS = 20;

    private final Positions positions;
    private final Store store;
    private final ScheduledExecutorService loop;

    public Fenced(Pushes<Policy> pushes, Store store, ScheduledExecutorService loop, InstantSource clock) {
        positions = new Positions(pushes, (fence, policy) -> new Position(fence, policy, store, clock));
        this.store = store;
        this.loop = loop;
    }

    /// Fails with a [UnansweredException] if no answer can be confirmed. Never throws.
    public <A> CompletableFuture<A> answer(Question<A> question) {
        try {
            return attempt(question, positions.current());
        } catch (RuntimeException e) {
            return failedFuture(e);
        }
    }

    private <A> CompletableFuture<A> attempt(Question<A> question, Position from) {
        return question.ask(from).thenCompose(answer -> {
            if (question.needs(answer) == Question.Needs.NOTHING) {
                return completedFuture(answer);
            }
            return store.within(question.span())
                    .readFence(from.policy().snapshot().installation())
                    .exceptionally(failure -> {
                        throw UnansweredException.openFga(failure);
                    })
                    .thenCompose(live -> confirm(question, answer, from, live));
        });
    }

    private <A> CompletableFuture<A> confirm(Question<A> question, A answer, Position from, Fence live) {
        if (live.getSerial() < from.fence().getSerial()) {
            throw new UnansweredException(Reason.REASON_OPENFGA_UNAVAILABLE, "The OpenFGA store is behind the catalog");
        }
        if (live.getSerial() > from.fence().getSerial()) {
            return catchUp(question, answer, from, live, 0);
        }
        return live.getSettled() || question.needs(answer) == Question.Needs.SAME_FENCE
                ? completedFuture(answer)
                : after(UNSETTLED_PAUSE_MILLIS, () -> catchUp(question, answer, from, live, 0));
    }

    private <A> CompletableFuture<A> catchUp(Question<A> question, A answer, Position from, Fence live, int polls) {
        if (question.abandoned()) {
            throw UnansweredException.late();
        }
        Position next = positions.reach(live, polls < PATIENT_POLLS);
        if (next == null) {
            return after(PUSH_POLL_MILLIS, () -> catchUp(question, answer, from, live, polls + 1));
        }
        if (question.overtaken(answer, from.policy(), next.policy())) {
            throw new UnansweredException(
                    Reason.REASON_CONFIGURATION_CHANGED,
                    "The agent, its grant or the tool changed during the decision");
        }
        return attempt(question, next);
    }

    private <A> CompletableFuture<A> after(long millis, Supplier<CompletableFuture<A>> next) {
        var due = new CompletableFuture<Boolean>();
        var _ = loop.schedule(() -> due.complete(true), millis, MILLISECONDS);
        return due.thenCompose(_ -> next.get());
    }
}
