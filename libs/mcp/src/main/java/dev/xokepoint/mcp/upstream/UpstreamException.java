package dev.xokepoint.mcp.upstream;

/// A request got no answer that can be used. The message is one sentence for an administrator, and
/// quotes nothing of a result.
public final class UpstreamException extends RuntimeException {
    public enum Kind {
        /// No byte of the request left the gateway.
        NOT_SENT,
        FAILED,
        /// A message is past a limit on input, or is not JSON.
        UNREADABLE,
        TIMED_OUT,
        CANCELLED
    }

    private final Kind kind;
    private final int status;

    UpstreamException(Kind kind, int status, String sentence) {
        super(sentence, null, false, false);
        this.kind = kind;
        this.status = status;
    }

    /// For an answer that came whole and is wrong.
    public static UpstreamException unusable(String sentence) {
        return new UpstreamException(Kind.FAILED, 200, sentence);
    }

    public Kind kind() {
        return kind;
    }

    /// The HTTP status of the answer, or 0 if none began.
    public int status() {
        return status;
    }
}
