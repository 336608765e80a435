package dev.xokepoint.pdp.adapters.authzen;

import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.inbound.Replies;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.pdp.adapters.Inquiry;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.Refusal;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Decisions;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/// A decision in AuthZEN's form. Where nothing was decided, `context` has an `error`, and the status is not 200.
///
/// @param status the HTTP status, if this is the whole response
record Answer(int status, boolean permits, Splice json) {
    static Answer of(Inquiry inquiry, DecideResponse decision) {
        if (!Decisions.runs(decision.getVerdict())) {
            return of(inquiry, decision.getRefusal());
        }
        return of(
                200,
                true,
                verdict(decision.getVerdict(), decision.getReferenceCode())
                        .raw(",\"traceparent\":")
                        .text(decision.getTraceparent())
                        .raw(",\"receipt\":")
                        .text(decision.getReceipt()));
    }

    static Answer of(Inquiry inquiry, Refusal refusal) {
        boolean blocked = refusal.getHttpStatus() >= 500;
        Splice context = verdict(blocked ? Verdict.VERDICT_BLOCK : Verdict.VERDICT_DENY, refusal.getReferenceCode())
                .raw(",\"refusal\":{\"httpStatus\":" + refusal.getHttpStatus() + ",\"error\":")
                .add(Replies.fault(refusal.getCode(), refusal.getMessage(), refusal.getReferenceCode(), new Splice()));
        if (refusal.getHttpStatus() == 401) {
            context.raw(",\"challenge\":").text(inquiry.challenge());
        }
        context.raw("}");
        return blocked
                ? of(503, false, context.raw(",").add(error(503, refusal.getMessage())))
                : of(200, false, context);
    }

    /// For what never reached the evaluator, and so has no verdict and no record.
    static CompletableFuture<Answer> fail(int status, String message) {
        return CompletableFuture.completedFuture(of(status, false, error(status, message)));
    }

    private static Answer of(int status, boolean permits, Splice context) {
        return new Answer(
                status,
                permits,
                new Splice()
                        .raw("{\"decision\":" + permits + ",\"context\":{")
                        .add(context)
                        .raw("}}"));
    }

    private static Splice verdict(Verdict verdict, String referenceCode) {
        return new Splice()
                .raw("\"verdict\":")
                .text(Words.of(verdict).toUpperCase(Locale.ROOT))
                .raw(",\"referenceCode\":")
                .text(referenceCode);
    }

    private static Splice error(int status, String message) {
        return new Splice()
                .raw("\"error\":{\"status\":" + status + ",\"message\":")
                .text(message)
                .raw("}");
    }
}
