package dev.xokepoint.pdp.decide;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Words;
import dev.xokepoint.kit.telemetry.Traceparent;
import dev.xokepoint.kit.telemetry.Tracing;
import dev.xokepoint.pdp.fence.Pending;
import dev.xokepoint.pdp.fence.UnansweredException;
import dev.xokepoint.pdp.gateways.Asker;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.DecideRequest;
import dev.xokepoint.proto.pdp.v1.DecideResponse;
import dev.xokepoint.proto.pdp.v1.PdpServiceGrpc;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Decisions;
import dev.xokepoint.records.ReferenceCode;
import dev.xokepoint.records.Refusals;
import dev.xokepoint.records.Trace;
import io.opentelemetry.api.trace.Span;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/// One call, from its arrival to its answer.
final class PendingCall implements Pending<DecideResponse> {
    /// Larger arguments take long enough to check that they would hold up an event loop.
    private static final int MAX_INLINE_BYTES = 8192;

    private final Decider decider;
    private final Asker asker;
    private final Trace trace;
    private final Span span;
    private final CompletableFuture<DecideResponse> answer = new CompletableFuture<>();
    private final CallQuestion question;
    private volatile @Nullable Decision committing;

    PendingCall(Decider decider, Asker asker, DecideRequest request) {
        this.decider = decider;
        this.asker = asker;
        ReferenceCode code = asker.code(request.getReferenceCode());
        trace = Trace.of(request.getTraceparent(), code);
        Instant arrived = decider.clock().instant();
        span = trace.serve(decider.tracing(), PdpServiceGrpc.getDecideMethod().getFullMethodName(), arrived);
        Executor worker =
                request.getArgumentsJson().size() <= MAX_INLINE_BYTES ? Runnable::run : ForkJoinPool.commonPool();
        Decision arrival = asker.begin(
                        code, trace, arrived, request.getSourceAddress(), request.getServer(), request.getTool())
                .build();
        question = new CallQuestion(decider, asker, request, arrival, span, worker, answer::isDone);
    }

    void start() {
        Futures.onDone(decider.fenced().answer(question), (decision, failure) -> {
            if (failure != null) {
                record(blocked(UnansweredException.of(failure)));
            } else if (decision != null) {
                record(decision);
            }
        });
    }

    private void record(Decision decision) {
        if (decision.getSubject().isEmpty()) {
            // Strangers are only sampled, and never cost a commit.
            refuseUnrecorded(decision);
        } else if (!answer.isDone()) {
            committing = decision;
            Futures.onDone(decider.recorder().commit(decision, span), (_, failure) -> {
                if (failure != null) {
                    refuseUnrecorded(uncommitted(decision, Words.of(failure)));
                } else if (tell(decision)) {
                    decider.recorder().count(decision);
                }
            });
        }
    }

    @Override
    public CompletableFuture<DecideResponse> answer() {
        return answer;
    }

    @Override
    public void expire() {
        if (!answer.isDone()) {
            Decision decision = committing;
            refuseUnrecorded(
                    decision == null ? blocked(UnansweredException.late()) : uncommitted(decision, "it took too long"));
        }
    }

    private Decision blocked(UnansweredException cause) {
        return Decisions.refuse(question.soFar().toBuilder(), cause.reason(), cause.detail())
                .build();
    }

    private static Decision uncommitted(Decision decision, String cause) {
        return decision.getVerdict() == Verdict.VERDICT_BLOCK
                ? decision
                : Decisions.refuse(
                                decision.toBuilder(),
                                Reason.REASON_AUDIT_UNAVAILABLE,
                                "The record was not committed: " + cause)
                        .build();
    }

    private void refuseUnrecorded(Decision refusal) {
        if (tell(refusal)) {
            decider.recorder().reportLater(refusal);
        }
    }

    /// False if the call already has its answer.
    private boolean tell(Decision decision) {
        if (!answer.complete(response(decision))) {
            return false;
        }
        Decisions.describe(span, decision);
        if (decision.getVerdict() == Verdict.VERDICT_BLOCK) {
            Tracing.fail(span, Words.of(decision.getReason()));
        }
        span.end();
        return true;
    }

    private DecideResponse response(Decision decision) {
        var response = DecideResponse.newBuilder()
                .setVerdict(decision.getVerdict())
                .setReferenceCode(decision.getReferenceCode());
        if (Decisions.runs(decision.getVerdict())) {
            response.setTraceparent(decider.tracing().isOn() ? Traceparent.of(span.getSpanContext()) : trace.child());
            if (asker.isOutside()) {
                response.setReceipt(decider.receipts().issue(asker, decision.getReferenceCode()));
            }
        } else {
            response.setRefusal(Refusals.of(decision.getReason(), decision.getReferenceCode(), decision.getDetail()));
        }
        return response.build();
    }
}
