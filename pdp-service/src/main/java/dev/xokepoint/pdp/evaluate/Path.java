package dev.xokepoint.pdp.evaluate;

import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Step;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Decisions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/// The steps of one evaluation, taken in order, and the verdict that follows from them.
final class Path {
    private static final int STEPS = Step.Kind.KIND_CONDITIONS_VALUE;

    private final List<Step> steps = new ArrayList<>(STEPS);
    private long lastNanos = System.nanoTime();
    private Step.Result worst = Step.Result.RESULT_PASSED;
    private Step.Kind worstStep = Step.Kind.KIND_UNSPECIFIED;
    private Reason reason = Reason.REASON_UNSPECIFIED;
    private String detail = "";

    void passed(Step.Kind step) {
        add(step, Step.Result.RESULT_PASSED, "");
    }

    void notApplicable(Step.Kind step) {
        add(step, Step.Result.RESULT_NOT_APPLICABLE, "");
    }

    /// Returns `holds`.
    boolean require(Step.Kind step, boolean holds, Reason otherwise, Supplier<String> how) {
        if (holds) {
            passed(step);
        } else {
            failed(step, otherwise, how.get());
        }
        return holds;
    }

    /// Whether a store gave the answer that a step needs. If not, the step is undecided.
    boolean answered(Step.Kind step, CompletableFuture<?> answer) {
        if (answer.isCompletedExceptionally()) {
            undecided(
                    step,
                    Reason.REASON_OPENFGA_UNAVAILABLE,
                    "OpenFGA gave no answer: " + Words.of(answer.exceptionNow()));
        }
        return !answer.isCompletedExceptionally();
    }

    /// The first step that fails gives the reason...
    void failed(Step.Kind step, Reason why, String how) {
        end(step, Step.Result.RESULT_FAILED, why, how, worst == Step.Result.RESULT_PASSED);
    }

    /// ...unless any is undecided.
    void undecided(Step.Kind step, Reason why, String how) {
        end(step, Step.Result.RESULT_UNDECIDED, why, how, worst != Step.Result.RESULT_UNDECIDED);
    }

    private void end(Step.Kind step, Step.Result result, Reason why, String how, boolean givesReason) {
        add(step, result, Words.clip(how, Decisions.MAX_DETAIL));
        if (givesReason) {
            worst = result;
            worstStep = step;
            reason = why;
            detail = steps.getLast().getDetail();
        }
    }

    private void add(Step.Kind step, Step.Result result, String how) {
        long now = System.nanoTime();
        steps.add(Step.newBuilder()
                .setKind(step)
                .setResult(result)
                .setMicros((int) ((now - lastNanos) / 1000))
                .setDetail(how)
                .build());
        lastNanos = now;
    }

    /// Report-only forgives only the agent's own policy: its grant, resources and conditions.
    Verdict verdict(boolean reportOnly) {
        if (worst == Step.Result.RESULT_PASSED) {
            // A path that stopped early without a cause must never allow.
            return steps.size() == STEPS ? Verdict.VERDICT_ALLOW : Verdict.VERDICT_BLOCK;
        }
        if (worst == Step.Result.RESULT_UNDECIDED) {
            return Verdict.VERDICT_BLOCK;
        }
        return reportOnly && worstStep.getNumber() >= Step.Kind.KIND_GRANT_VALUE
                ? Verdict.VERDICT_WOULD_DENY
                : Verdict.VERDICT_DENY;
    }

    Reason reason() {
        return reason;
    }

    String detail() {
        return detail;
    }

    /// Every step, with those that were never reached.
    List<Step> steps() {
        List<Step> all = new ArrayList<>(steps);
        while (all.size() < STEPS) {
            all.add(Step.newBuilder()
                    .setKindValue(all.size() + 1)
                    .setResult(Step.Result.RESULT_NOT_EVALUATED)
                    .build());
        }
        return all;
    }
}
