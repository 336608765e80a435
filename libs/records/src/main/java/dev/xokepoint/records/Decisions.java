package dev.xokepoint.records;

import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Verdict;
import io.opentelemetry.api.trace.Span;
import java.time.Instant;

/// Fills in a decision's record, bounding whatever came from the caller.
public final class Decisions {
    public static final int MAX_NAME = 256;
    public static final int MAX_DETAIL = 512;

    private Decisions() {}

    public static Decision.Builder begin(
            ReferenceCode code, Trace trace, Instant arrived, String sourceAddress, String server, String tool) {
        return Decision.newBuilder()
                .setReferenceCode(code.toString())
                .setTraceId(trace.id())
                .setTimeMicros(Micros.of(arrived))
                .setSourceAddress(Words.clip(sourceAddress, MAX_NAME))
                .setServer(Words.clip(server, MAX_NAME))
                .setTool(Words.clip(tool, MAX_NAME));
    }

    public static Decision.Builder identify(Decision.Builder decision, String subject, String tokenId) {
        return decision.setSubject(subject).setTokenId(Words.clip(tokenId, MAX_NAME));
    }

    public static Decision.Builder refuse(Decision.Builder decision, Reason reason, String detail) {
        return decision.setVerdict(Refusals.verdictOf(reason))
                .setReason(reason)
                .setDetail(Words.clip(detail, MAX_DETAIL));
    }

    /// An ALLOW has `none`.
    static String word(Reason reason) {
        return reason == Reason.REASON_UNSPECIFIED ? "none" : Words.of(reason);
    }

    /// Puts on a span what leads to the record. The detail stays out: it may quote a caller's text.
    public static void describe(Span span, Decision decision) {
        if (span.isRecording()) {
            describe(span, decision.getVerdict());
            span.setAttribute("xokepoint.reference_code", decision.getReferenceCode())
                    .setAttribute("xokepoint.reason", word(decision.getReason()));
            if (!decision.getAgent().isEmpty()) {
                span.setAttribute("xokepoint.agent", decision.getAgent());
            }
        }
    }

    public static void describe(Span span, Verdict verdict) {
        if (span.isRecording()) {
            span.setAttribute("xokepoint.verdict", Words.of(verdict));
        }
    }

    public static boolean runs(Verdict verdict) {
        return verdict == Verdict.VERDICT_ALLOW || verdict == Verdict.VERDICT_WOULD_DENY;
    }
}
