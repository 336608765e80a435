package dev.xokepoint.pdp.admit;

import dev.xokepoint.pdp.fence.Position;
import dev.xokepoint.pdp.fence.Question;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.tokens.Admission;
import dev.xokepoint.tokens.Caller;
import java.util.concurrent.CompletableFuture;

/// What a message is for, once its caller may speak to the server.
public interface Errand<R> {
    /// It may be run again from a later position. To refuse, it fails with an `UnansweredException`.
    CompletableFuture<R> run(Position position, Caller caller, Admission.Admitted admitted);

    R refused(Reason reason, String referenceCode, String detail);

    default Question.Needs needs() {
        return Question.Needs.SAME_FENCE;
    }
}
