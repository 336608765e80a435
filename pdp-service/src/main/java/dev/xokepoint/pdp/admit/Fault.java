package dev.xokepoint.pdp.admit;

import dev.xokepoint.pdp.fence.Position;
import dev.xokepoint.pdp.fence.UnansweredException;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Refusal;
import dev.xokepoint.records.Refusals;
import dev.xokepoint.tokens.Admission;
import dev.xokepoint.tokens.Caller;
import java.util.concurrent.CompletableFuture;

/// What is wrong with a message itself, as an HTTP status and a JSON-RPC error. Only a caller who may speak to the
/// server is told of it.
public record Fault(int httpStatus, int code, String text) implements Errand<Refusal> {
    @Override
    public CompletableFuture<Refusal> run(Position position, Caller caller, Admission.Admitted admitted) {
        return CompletableFuture.failedFuture(failure());
    }

    UnansweredException failure() {
        return new UnansweredException(Reason.REASON_INVALID_REQUEST, text);
    }

    @Override
    public Refusal refused(Reason reason, String referenceCode, String detail) {
        return reason == Reason.REASON_INVALID_REQUEST
                ? Refusals.of(httpStatus, code, text, referenceCode)
                : Refusals.of(reason, referenceCode, detail);
    }
}
