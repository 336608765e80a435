package dev.xokepoint.tokens;

import dev.xokepoint.proto.audit.v1.Reason;

/// A token is invalid, or cannot be verified. The message tells an administrator why, and never quotes the token.
public final class TokenException extends RuntimeException {
    private final Reason reason;

    private TokenException(Reason reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    public static TokenException invalid(String message) {
        return new TokenException(Reason.REASON_INVALID_TOKEN, message);
    }

    static TokenException keysUnavailable(String message) {
        return new TokenException(Reason.REASON_KEYS_UNAVAILABLE, message);
    }

    public Reason reason() {
        return reason;
    }
}
