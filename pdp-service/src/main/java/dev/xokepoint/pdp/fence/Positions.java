package dev.xokepoint.pdp.fence;

import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.catalog.v1.Fence;
import dev.xokepoint.proto.catalog.v1.Succession;
import dev.xokepoint.snapshots.Pushes;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// The newest position that this PDP knows, from pushes and from its own reads of the fence.
final class Positions {
    private final Pushes<Policy> pushes;
    private final BiFunction<Fence, Policy, Position> open;
    private volatile @Nullable Position newest;

    Positions(Pushes<Policy> pushes, BiFunction<Fence, Policy, Position> open) {
        this.pushes = pushes;
        this.open = open;
    }

    Position current() {
        var pushed = pushes.held();
        if (pushed == null) {
            throw new UnansweredException(
                    Reason.REASON_PDP_UNAVAILABLE, "The PDP has no snapshot from the catalog yet");
        }
        return advance(pushed.fence(), pushed.succession(), pushed.compiled());
    }

    /// A position at or after a fence that was read, or null until its snapshot is pushed. A `patient` caller
    /// waits for the push of a settled fence in any case, since that keeps the relations that are remembered.
    @Nullable
    Position reach(Fence live, boolean patient) {
        Position position = current();
        if (position.fence().getSnapshot() == live.getSnapshot()) {
            boolean due = live.getSettled() && position.fence().getSerial() < live.getSerial() && pushes.connected();
            return patient && due ? null : advance(live, Succession.getDefaultInstance(), position.policy());
        }
        if (position.fence().getSerial() > live.getSerial()) {
            return position;
        }
        if (!pushes.connected()) {
            throw new UnansweredException(
                    Reason.REASON_CONFIGURATION_CHANGED,
                    "The policy changed, and the catalog cannot be reached for it");
        }
        return null;
    }

    private Position advance(Fence fence, Succession succession, Policy policy) {
        Position known = newest;
        if (known != null && known.fence().getSerial() >= fence.getSerial()) {
            return known;
        }
        synchronized (this) {
            known = newest;
            if (known == null || known.fence().getSerial() < fence.getSerial()) {
                Position next = open.apply(fence, policy);
                if (known != null) {
                    next.succeed(known, succession);
                }
                newest = next;
                return next;
            }
            return known;
        }
    }
}
