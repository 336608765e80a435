package dev.xokepoint.records;

import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.pdp.v1.Refusal;
import dev.xokepoint.proto.pdp.v1.Verdict;

/// What an agent is told for each reason. The reason itself stays in the record: it would teach the policy.
public final class Refusals {
    private Refusals() {}

    private enum Kind {
        UNAUTHENTICATED(401, -31401, "The token is not valid here"),
        NOT_IN_CATALOG(403, -32602, "The tool or server is not available"),
        BAD_REQUEST(400, -32600, "Invalid request"),
        BAD_ARGUMENTS(400, -32602, "Invalid arguments"),
        DENIED(200, -31403, "Access denied"),
        BLOCKED(503, -31503, "Authorization is unavailable"),
        SERVER_FAILED(502, -31502, "The server failed");

        final int status;
        final int code;
        final String text;

        Kind(int status, int code, String text) {
            this.status = status;
            this.code = code;
            this.text = text;
        }
    }

    /// `detail` reaches the agent only where its own request was at fault
    public static Refusal of(Reason reason, String referenceCode, String detail) {
        Kind kind = kindOf(reason);
        return of(kind.status, kind.code, kind.status == 400 ? kind.text + ": " + detail : kind.text, referenceCode);
    }

    public static Refusal of(int httpStatus, int code, String text, String referenceCode) {
        return Refusal.newBuilder()
                .setHttpStatus(httpStatus)
                .setCode(code)
                .setMessage(text + " (" + referenceCode + ")")
                .setReferenceCode(referenceCode)
                .build();
    }

    /// The verdict that a reason gives when it is enforced.
    public static Verdict verdictOf(Reason reason) {
        return kindOf(reason).status >= 500 ? Verdict.VERDICT_BLOCK : Verdict.VERDICT_DENY;
    }

    private static Kind kindOf(Reason reason) {
        return switch (reason) {
            case REASON_INVALID_TOKEN,
                    REASON_CONNECTION_DISABLED,
                    REASON_UNKNOWN_AGENT,
                    REASON_AGENT_DISABLED,
                    REASON_AGENT_SUSPENDED -> Kind.UNAUTHENTICATED;
            case REASON_UNKNOWN_SERVER,
                    REASON_SERVER_DISABLED,
                    REASON_SERVER_SUSPENDED,
                    REASON_TOOL_NOT_APPROVED,
                    REASON_TOOL_SUSPENDED -> Kind.NOT_IN_CATALOG;
            case REASON_INVALID_REQUEST -> Kind.BAD_REQUEST;
            case REASON_INVALID_ARGUMENTS -> Kind.BAD_ARGUMENTS;
            case REASON_SUSPENDED,
                    REASON_NO_DELEGATION,
                    REASON_OUTSIDE_TOKEN_SCOPE,
                    REASON_SUBJECT_NOT_ENTITLED,
                    REASON_NO_GRANT,
                    REASON_RESOURCE_NOT_GRANTED,
                    REASON_CONDITION_FALSE -> Kind.DENIED;
            case REASON_OPENFGA_UNAVAILABLE,
                    REASON_FACT_UNAVAILABLE,
                    REASON_EXPRESSION_FAILED,
                    REASON_CONFIGURATION_CHANGED,
                    REASON_RESTORE_UNCONFIRMED,
                    REASON_PDP_UNAVAILABLE,
                    REASON_AUDIT_UNAVAILABLE,
                    REASON_KEYS_UNAVAILABLE,
                    REASON_DEADLINE_EXCEEDED,
                    REASON_UNSPECIFIED,
                    UNRECOGNIZED -> Kind.BLOCKED;
            case REASON_SERVER_UNAVAILABLE -> Kind.SERVER_FAILED;
        };
    }
}
