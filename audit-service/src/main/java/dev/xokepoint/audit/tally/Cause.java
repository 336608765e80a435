package dev.xokepoint.audit.tally;

import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Record;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Decisions;
import java.util.List;

/// What calls are counted by. A call counts once under its verdict, and again under its outcome if its server failed.
///
/// @param band for a count of durations, which has no verdict: they were below 2 to this power, in microseconds
record Cause(int verdict, int reason, int outcome, int band, String agent, String server, String tool) {
    /// Stands for the names that found no room.
    static final String OTHERS = "…";

    static List<Cause> of(Record record) {
        Decision call = record.getDecision();
        Outcome.Kind outcome = record.getOutcome().getKind();
        boolean failed = Decisions.runs(call.getVerdict()) && isFailure(outcome);
        return failed ? List.of(of(call), of(call, 0, outcome.getNumber(), 3)) : List.of(of(call));
    }

    static Cause of(Decision call) {
        // An agent's allowed calls show whether it is ready to be enforced.
        boolean onTrial = call.getReportOnly() && call.getVerdict() == Verdict.VERDICT_ALLOW;
        return of(call, call.getReasonValue(), 0, onTrial ? 1 : names(call.getReason()));
    }

    static Cause ofDuration(Outcome outcome) {
        int band = Long.SIZE - Long.numberOfLeadingZeros(outcome.getMicros());
        return new Cause(0, 0, outcome.getKindValue(), band, "", "", "");
    }

    static boolean isFailure(Outcome.Kind kind) {
        return kind == Outcome.Kind.KIND_SERVER_FAILED
                || kind == Outcome.Kind.KIND_TIMED_OUT
                || kind == Outcome.Kind.KIND_NOT_RUN;
    }

    private static Cause of(Decision call, int reason, int outcome, int names) {
        return new Cause(
                call.getVerdictValue(),
                reason,
                outcome,
                0,
                names > 0 ? storable(call.getAgent()) : "",
                names > 1 ? storable(call.getServer()) : "",
                names > 2 ? storable(call.getTool()) : "");
    }

    /// How many of agent, server and tool, in that order, an administrator needs in order to mend it.
    private static int names(Reason reason) {
        return switch (reason) {
            case REASON_TOOL_NOT_APPROVED,
                    REASON_TOOL_SUSPENDED,
                    REASON_INVALID_ARGUMENTS,
                    REASON_SUBJECT_NOT_ENTITLED,
                    REASON_NO_GRANT,
                    REASON_RESOURCE_NOT_GRANTED,
                    REASON_CONDITION_FALSE,
                    REASON_OUTSIDE_TOKEN_SCOPE,
                    REASON_FACT_UNAVAILABLE,
                    REASON_EXPRESSION_FAILED -> 3;
            case REASON_UNKNOWN_SERVER, REASON_SERVER_DISABLED, REASON_SERVER_SUSPENDED, REASON_SERVER_UNAVAILABLE -> 2;
            case REASON_AGENT_DISABLED,
                    REASON_AGENT_SUSPENDED,
                    REASON_INVALID_REQUEST,
                    REASON_SUSPENDED,
                    REASON_NO_DELEGATION -> 1;
            case REASON_INVALID_TOKEN,
                    REASON_CONNECTION_DISABLED,
                    REASON_UNKNOWN_AGENT,
                    REASON_OPENFGA_UNAVAILABLE,
                    REASON_CONFIGURATION_CHANGED,
                    REASON_RESTORE_UNCONFIRMED,
                    REASON_PDP_UNAVAILABLE,
                    REASON_AUDIT_UNAVAILABLE,
                    REASON_KEYS_UNAVAILABLE,
                    REASON_DEADLINE_EXCEEDED,
                    REASON_UNSPECIFIED,
                    UNRECOGNIZED -> 0;
        };
    }

    /// PostgreSQL refuses a NUL, and an index entry that is too long.
    static String storable(String name) {
        return Words.clip(name, Decisions.MAX_NAME).replace('\0', '\uFFFD');
    }

    /// The cause that takes this one's calls when its agent has too many of the kind.
    Cause others() {
        return new Cause(verdict, reason, outcome, band, agent, OTHERS, tool.isEmpty() ? "" : OTHERS);
    }
}
