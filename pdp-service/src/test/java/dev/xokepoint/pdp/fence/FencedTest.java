package dev.xokepoint.pdp.fence;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.catalog.v1.Fence;
import dev.xokepoint.proto.catalog.v1.Installation;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.proto.catalog.v1.Succession;
import dev.xokepoint.snapshots.Follower;
import dev.xokepoint.snapshots.Pushes;
import dev.xokepoint.snapshots.Snapshot;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/// The fence's rules, with each Write placed exactly between two requests, which no real store allows.
@Timeout(20)
class FencedTest {
    private static final Relation DELEGATION = Relation.delegation("local/ann", "bot");
    private static final Relation ANOTHER = Relation.delegation("local/bo", "bot");

    private final ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
    private final World world = new World();
    private final Fenced fenced = new Fenced(world, world, loop, () -> world.now);

    private static final class World implements Store, Pushes<Policy> {
        Instant now = Instant.EPOCH;
        Instant delegatedUntil = Instant.MAX;
        Fence live = fence(1, 1, true);
        Follower.Held<Policy> pushed = new Follower.Held<>(live, Succession.getDefaultInstance(), policy());
        boolean connected = true;
        boolean relevant;
        final List<String> requests = new ArrayList<>();
        final Queue<Runnable> beforeEachRead = new ArrayDeque<>();
        final Queue<CompletableFuture<Boolean>> slowChecks = new ArrayDeque<>();

        @Override
        public CompletableFuture<Fence> readFence(Installation installation) {
            requests.add("read");
            if (!beforeEachRead.isEmpty()) {
                beforeEachRead.remove().run();
            }
            return live == null ? CompletableFuture.failedFuture(new IllegalStateException()) : completedFuture(live);
        }

        @Override
        public CompletableFuture<Boolean> check(Installation installation, Relation relation, Instant at) {
            requests.add("check");
            return slowChecks.isEmpty() ? completedFuture(at.isBefore(delegatedUntil)) : slowChecks.remove();
        }

        @Override
        public Follower.Held<Policy> held() {
            return pushed;
        }

        @Override
        public boolean connected() {
            return connected;
        }
    }

    private static Policy policy() {
        return new Policy(new Snapshot(List.of()), null);
    }

    private static Fence fence(long serial, long snapshot, boolean settled) {
        return Fence.newBuilder()
                .setSerial(serial)
                .setSnapshot(snapshot)
                .setSettled(settled)
                .build();
    }

    /// True, false, or the reason for a BLOCK.
    private Object delegated() {
        return asking().join();
    }

    private CompletableFuture<Object> asking() {
        return fenced.answer(new Question<Boolean>() {
                    @Override
                    public CompletableFuture<Boolean> ask(Position position) {
                        return position.hold(DELEGATION);
                    }

                    @Override
                    public Needs needs(Boolean allowed) {
                        return allowed ? Needs.SAME_FENCE : Needs.SETTLED_FENCE;
                    }

                    @Override
                    public boolean overtaken(Boolean allowed, Policy before, Policy after) {
                        return world.relevant && !before.equals(after);
                    }

                    @Override
                    public boolean abandoned() {
                        return world.requests.size() > 20;
                    }
                })
                .handle((answer, failure) ->
                        failure == null ? answer : ((UnansweredException) Futures.cause(failure)).reason());
    }

    @AfterEach
    void stop() {
        loop.shutdownNow();
    }

    @Test
    void aRememberedTrueStillNeedsTheFence() {
        assertThat(delegated()).isEqualTo(true);
        assertThat(delegated()).isEqualTo(true);
        world.live = null;

        assertThat(delegated()).isEqualTo(Reason.REASON_OPENFGA_UNAVAILABLE);
        assertThat(world.requests).containsExactly("check", "read", "read", "read");
    }

    @Test
    void aRevocationHoldsThoughItsPushIsLost() {
        assertThat(delegated()).isEqualTo(true);
        world.connected = false;
        world.delegatedUntil = Instant.MIN;
        world.live = fence(2, 1, true);

        assertThat(delegated()).isEqualTo(false);
    }

    private void succeed(long serial, long earlier, Relation withdrawn) {
        world.live = fence(serial, 1, true);
        var succession = Succession.newBuilder().setEarlierSerial(earlier);
        succession
                .addWithdrawnBuilder()
                .setUser(withdrawn.user())
                .setRelation(withdrawn.relation())
                .setObject(withdrawn.object());
        world.pushed = new Follower.Held<>(world.live, succession.build(), policy());
    }

    @Test
    void aTrueOutlastsChangesUntilOneWithdrawsIt() {
        assertThat(delegated()).isEqualTo(true);
        succeed(2, 1, ANOTHER);
        assertThat(delegated()).isEqualTo(true);
        assertThat(world.requests).containsExactly("check", "read", "read");

        world.delegatedUntil = Instant.MIN;
        succeed(3, 2, DELEGATION);
        assertThat(delegated()).isEqualTo(false);
    }

    @Test
    void aTrueDoesNotOutlastAChangeWhosePushWasMissed() {
        assertThat(delegated()).isEqualTo(true);
        world.delegatedUntil = Instant.MIN;
        succeed(3, 2, ANOTHER);
        assertThat(delegated()).isEqualTo(false);
    }

    @Test
    void aTrueDoesNotOutlastItsStore() {
        assertThat(delegated()).isEqualTo(true);
        world.delegatedUntil = Instant.MIN;
        succeed(2, 1, ANOTHER);
        var rebuilt = Part.newBuilder()
                .setInstallation(Installation.newBuilder().setStoreId("new"))
                .build();
        world.pushed = new Follower.Held<>(
                world.live, world.pushed.succession(), new Policy(new Snapshot(List.of(rebuilt)), null));
        assertThat(delegated()).isEqualTo(false);
    }

    @Test
    void aTrueThatArrivesAfterItsWithdrawalIsNotRemembered() {
        var late = new CompletableFuture<Boolean>();
        world.slowChecks.add(late);
        var first = asking();
        world.delegatedUntil = Instant.MIN;
        succeed(2, 1, DELEGATION);
        assertThat(delegated()).isEqualTo(false);

        late.complete(true);
        assertThat(first.join()).isEqualTo(false);
        succeed(3, 2, ANOTHER);
        assertThat(delegated()).isEqualTo(false);
    }

    @Test
    void aTrueIsNeverRememberedPastItsExpiry() {
        world.delegatedUntil = Instant.EPOCH.plusSeconds(15);
        for (int second = 0; second < 20; second++) {
            world.now = Instant.EPOCH.plusSeconds(second);
            assertThat(delegated()).as("at %d s", second).isEqualTo(second < 15);
        }
    }

    @Test
    void aDenialInTheMiddleOfAChangeWaitsForItsEnd() {
        world.delegatedUntil = Instant.MIN;
        world.live = fence(2, 1, false);
        world.beforeEachRead.addAll(List.of(() -> {}, () -> {}, () -> {
            world.delegatedUntil = Instant.MAX;
            world.live = fence(3, 1, true);
        }));

        assertThat(delegated()).isEqualTo(true);
    }

    @Test
    void aChangeThatNeverSettlesBlocksAllButAnAllow() {
        world.live = fence(2, 1, false);
        assertThat(delegated()).isEqualTo(true);
        world.delegatedUntil = Instant.MIN;
        world.live = fence(3, 1, false);

        assertThat(delegated()).isEqualTo(Reason.REASON_DEADLINE_EXCEEDED);
    }

    @Test
    void aNewSnapshotBlocksOnlyTheCallsThatItConcerns() {
        world.beforeEachRead.add(() -> publish(2));
        assertThat(delegated()).isEqualTo(true);
        world.relevant = true;
        world.beforeEachRead.add(() -> publish(3));

        assertThat(delegated()).isEqualTo(Reason.REASON_CONFIGURATION_CHANGED);
        assertThat(delegated()).isEqualTo(true);
    }

    private void publish(long serial) {
        world.live = fence(serial, serial, true);
        world.pushed = new Follower.Held<>(world.live, Succession.getDefaultInstance(), policy());
    }

    @Test
    void aSnapshotThatCannotBeHadBlocks() {
        world.live = fence(2, 2, true);
        world.connected = false;

        assertThat(delegated()).isEqualTo(Reason.REASON_CONFIGURATION_CHANGED);
    }

    @Test
    void aStoreThatWentBackBlocks() {
        world.pushed = new Follower.Held<>(fence(5, 1, true), Succession.getDefaultInstance(), policy());

        assertThat(delegated()).isEqualTo(Reason.REASON_OPENFGA_UNAVAILABLE);
    }
}
