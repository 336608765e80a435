package dev.xokepoint.pdp.offline;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.protobuf.ByteString;
import dev.xokepoint.pdp.evaluate.Judgement;
import dev.xokepoint.pdp.evaluate.Limits;
import dev.xokepoint.pdp.evaluate.Outside;
import dev.xokepoint.pdp.evaluate.Relations;
import dev.xokepoint.pdp.evaluate.Sources;
import dev.xokepoint.pdp.outside.Customer;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.snapshots.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/// The PDP's evaluation over a policy that is not published. Its relations are in memory, and it records nothing.
public final class OfflinePdp {
    private final Policy policy;
    private final Map<Relation, Instant> expiries;
    private final Limits limits;

    public OfflinePdp(List<Part> parts, Map<Relation, Instant> expiries, Limits limits) {
        policy = new Policy(new Snapshot(parts), null);
        this.expiries = expiries;
        this.limits = limits;
    }

    public Judgement judge(
            SupposedToken token, String server, String tool, byte[] arguments, Instant now, Outside outside)
            throws SupposedToken.ContradictionException {
        var sources = new Sources(Relations.asOf(now, expiries), outside, Runnable::run);
        return token.judge(policy, server, tool, ByteString.copyFrom(arguments), now, limits, sources)
                .join();
    }

    /// What an [Outside] gives for a fact whose source answers with `json`.
    public CompletableFuture<Object> fact(byte[] json) {
        return completedFuture(json).thenApply(new Customer(limits.json())::factValue);
    }
}
