package dev.xokepoint.pep.calls;

import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.proto.catalog.v1.Suspension;
import dev.xokepoint.snapshots.Snapshot;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/// Every call of this instance that has not been answered. Thread-safe.
public final class RunningCalls {
    /// How a cancellation names a call. Agents choose their own ids, so several calls may share one address.
    public record Address(Owner owner, String session, String requestId) {
        /// The ids `7` and `"7"` differ, and two spellings of one string do not.
        public static Address of(Owner owner, String session, Value id) {
            return new Address(owner, session, id.isString() ? '"' + id.text() : id.json());
        }

        /// For a call that no notification can name.
        public static Address unnamed(Owner owner) {
            return new Address(owner, "", "");
        }
    }

    /// Each set is touched only inside the map's atomic methods.
    private final Map<Address, Set<RunningCall>> calls = new ConcurrentHashMap<>();

    private volatile boolean shutDown;

    public void add(RunningCall call) {
        calls.compute(call.address(), (_, known) -> {
            Set<RunningCall> sharing = known == null ? HashSet.newHashSet(1) : known;
            sharing.add(call);
            return sharing;
        });
        // Read after the call is in the map, so that either this or `shutDown` stops it.
        if (shutDown) {
            call.stop(Stop.SHUTDOWN);
        }
    }

    public void remove(RunningCall call) {
        calls.computeIfPresent(call.address(), (_, sharing) -> {
            sharing.remove(call);
            return sharing.isEmpty() ? null : sharing;
        });
    }

    /// Does nothing if the address is ambiguous: stopping the wrong call is worse than stopping none.
    public void cancel(Address address) {
        calls.computeIfPresent(address, (_, sharing) -> {
            if (sharing.size() == 1) {
                sharing.iterator().next().stop(Stop.CANCELLED);
            }
            return sharing;
        });
    }

    public void stopSuspended(Snapshot snapshot) {
        stopAll(
                call -> {
                    Owner owner = call.address().owner();
                    return snapshot.isSuspended(Suspension.Kind.KIND_SUBJECT, owner.subject())
                            || snapshot.isSuspended(Suspension.Kind.KIND_AGENT, owner.agent())
                            || snapshot.isSuspended(Suspension.Kind.KIND_SERVER, owner.server())
                            || snapshot.isToolSuspended(owner.server(), call.tool());
                },
                Stop.SUSPENDED);
    }

    public void stopAll(Predicate<RunningCall> which, Stop cause) {
        for (Address address : calls.keySet()) {
            calls.computeIfPresent(address, (_, sharing) -> {
                sharing.stream().filter(which).forEach(call -> call.stop(cause));
                return sharing;
            });
        }
    }

    /// Stops every call, and each that arrives later.
    public void shutDown() {
        shutDown = true;
        stopAll(_ -> true, Stop.SHUTDOWN);
    }
}
