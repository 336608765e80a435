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
    private final boolean lacksCredential;

    UpstreamException(Kind kind, int status, String sentence) {
        this(kind, status, sentence, false);
    }

    private UpstreamException(Kind kind, int status, String sentence, boolean lacksCredential) {
        super(sentence, null, false, false);
        this.lacksCredential = lacksCredential;
        this.kind = kind;
        this.status = status;
    }

    /// For an answer that came whole and is wrong.
    public static UpstreamException unusable(String sentence) {
        return new UpstreamException(Kind.FAILED, 200, sentence);
    }

    static UpstreamException noCredential(String why) {
        return new UpstreamException(Kind.NOT_SENT, 0, "The gateway has no credential for the server. " + why, true);
    }

    boolean lacksCredential() {
        return lacksCredential;
    }

    public Kind kind() {
        return kind;
    }

    /// The HTTP status of the answer, or 0 if none began.
    public int status() {
        return status;
    }
}
