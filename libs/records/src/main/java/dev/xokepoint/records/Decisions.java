package dev.xokepoint.records;

import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Verdict;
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

    public static boolean runs(Verdict verdict) {
        return verdict == Verdict.VERDICT_ALLOW || verdict == Verdict.VERDICT_WOULD_DENY;
    }
}
