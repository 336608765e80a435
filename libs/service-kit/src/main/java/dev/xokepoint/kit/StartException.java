package dev.xokepoint.kit;

/// Something cannot start. The message is one sentence for the operator, shown without a stack trace.
public final class StartException extends RuntimeException {
    public StartException(String message) {
        super(message);
    }

    public StartException(String message, Throwable cause) {
        super(message, cause);
    }
}
