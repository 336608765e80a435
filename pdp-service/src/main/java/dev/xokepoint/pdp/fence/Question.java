package dev.xokepoint.pdp.fence;

import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Verdict;
import io.opentelemetry.api.trace.Span;
import java.util.concurrent.CompletableFuture;

/// Something to be answered from a single state of the policy. It may be asked several times, one after another.
public interface Question<A> {
    /// What must be true of the fence for an answer to stand.
    enum Needs {
        /// The answer refuses whatever the policy says.
        NOTHING,
        /// It has not moved. Between Writes, the store grants only what the old or the new policy does.
        SAME_FENCE,
        /// It has not moved, and no change is half made.
        SETTLED_FENCE;

        /// For the judgement of a call.
        public static Needs of(Verdict verdict, Reason reason) {
            // Reading the fence after OpenFGA has failed would be a retry.
            if (reason == Reason.REASON_OPENFGA_UNAVAILABLE) {
                return NOTHING;
            }
            return verdict == Verdict.VERDICT_ALLOW ? SAME_FENCE : SETTLED_FENCE;
        }
    }

    CompletableFuture<A> ask(Position position);

    Needs needs(A answer);

    /// Whether the change between two policies touched what the answer was judged by.
    boolean overtaken(A answer, Policy before, Policy after);

    /// Whether nobody waits for the answer any more.
    boolean abandoned();

    /// The span under which reads of the fence show.
    default Span span() {
        return Span.getInvalid();
    }
}
