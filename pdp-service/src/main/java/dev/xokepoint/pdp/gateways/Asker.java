package dev.xokepoint.pdp.gateways;

import com.google.common.base.Preconditions;
import dev.xokepoint.kit.Invisible;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.RoleCheck;
import dev.xokepoint.kit.Words;
import dev.xokepoint.pdp.fence.UnansweredException;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.records.Decisions;
import dev.xokepoint.records.ReferenceCode;
import dev.xokepoint.records.Trace;
import java.time.Instant;

/// Who asks the PDP: our own PEP, or an outside gateway, which is trusted with nothing but its own calls.
///
/// @param gateway its name, or "" for the PEP
/// @param digest of the credential that it showed
public record Asker(String gateway, String digest) {
    public static final Asker PEP = new Asker("", "");

    /// The caller of the gRPC method being handled. Outside a handler it throws, so that nobody passes for the PEP.
    public static Asker calling() {
        return RoleCheck.gateway()
                .map(gateway -> new Asker(gateway.name(), gateway.digest()))
                .orElseGet(() -> {
                    Preconditions.checkState(RoleCheck.caller() == Role.PEP);
                    return PEP;
                });
    }

    public boolean isOutside() {
        return !gateway.isEmpty();
    }

    /// The door goes by a snapshot that may be stale. A question repeats the check by the one that the fence confirms.
    public void requireKnownTo(Policy policy) {
        if (isOutside() && !gateway.equals(policy.snapshot().gatewayWith(digest))) {
            throw new UnansweredException(Reason.REASON_CONFIGURATION_CHANGED, "Gateway " + gateway + " was removed");
        }
    }

    /// A gateway that chose its codes could write under those of others.
    public ReferenceCode code(String proposed) {
        return isOutside()
                ? ReferenceCode.mint()
                : ReferenceCode.parse(proposed).orElseGet(ReferenceCode::mint);
    }

    public Decision.Builder begin(
            ReferenceCode code, Trace trace, Instant arrived, String sourceAddress, String server, String tool) {
        return Decisions.begin(code, trace, arrived, clean(sourceAddress), clean(server), clean(tool))
                .setGateway(gateway);
    }

    /// A gateway's text, fit for a record: short, and with nothing invisible.
    String clean(String text) {
        return isOutside()
                ? Words.clip(Invisible.spelled(Words.clip(text, Decisions.MAX_NAME)), Decisions.MAX_NAME)
                : text;
    }
}
