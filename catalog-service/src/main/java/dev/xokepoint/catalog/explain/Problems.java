package dev.xokepoint.catalog.explain;

import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.ListProblemsResponse;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.records.Micros;
import java.time.Instant;
import java.util.List;

/// Calls that went wrong, grouped by cause, the most frequent first.
public record Problems(List<Problem> problems, long problemsInAll) {
    /// `cause` is the reason, or the outcome of a call that was let through. The code is the latest call's.
    public record Problem(
            String verdict,
            String cause,
            String agent,
            String server,
            String tool,
            long calls,
            Instant first,
            Instant last,
            String referenceCode) {}

    static Problems of(ListProblemsResponse found) {
        return new Problems(
                found.getProblemsList().stream()
                        .map(problem -> new Problem(
                                Explanation.verdict(problem.getVerdict()),
                                problem.getReason() == Reason.REASON_UNSPECIFIED
                                        ? Words.of(problem.getOutcome())
                                        : Words.of(problem.getReason()),
                                problem.getAgent(),
                                problem.getServer(),
                                problem.getTool(),
                                problem.getCalls(),
                                Micros.instant(problem.getFirstMicros()),
                                Micros.instant(problem.getLastMicros()),
                                problem.getReferenceCode()))
                        .toList(),
                found.getProblemsInAll());
    }
}
