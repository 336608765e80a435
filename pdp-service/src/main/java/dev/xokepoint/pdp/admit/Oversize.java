package dev.xokepoint.pdp.admit;

import dev.xokepoint.pdp.fence.Position;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.records.Refusals;
import dev.xokepoint.tokens.Admission;
import dev.xokepoint.tokens.Caller;
import java.util.concurrent.CompletableFuture;

/// Refuses a call whose arguments are too large to be read.
public final class Oversize implements Errand<DecideResponse> {
    private static final int INVALID_REQUEST = -32600;

    private final int maxBytes;
    private final Fault fault;

    public Oversize(int maxBytes) {
        this.maxBytes = maxBytes;
        fault = new Fault(413, INVALID_REQUEST, "The arguments are larger than the limit of " + maxBytes + " bytes");
    }

    public boolean applies(int bytes) {
        return bytes > maxBytes;
    }

    @Override
    public CompletableFuture<DecideResponse> run(Position position, Caller caller, Admission.Admitted admitted) {
        return CompletableFuture.failedFuture(fault.failure());
    }

    @Override
    public DecideResponse refused(Reason reason, String referenceCode, String detail) {
        return DecideResponse.newBuilder()
                .setVerdict(Refusals.verdictOf(reason))
                .setReferenceCode(referenceCode)
                .setRefusal(fault.refused(reason, referenceCode, detail))
                .build();
    }
}
