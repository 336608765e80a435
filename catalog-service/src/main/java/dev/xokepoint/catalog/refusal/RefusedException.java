package dev.xokepoint.catalog.refusal;

import java.util.List;

/// An operation was not done, or not finished. The message is for the administrator.
public final class RefusedException extends RuntimeException {
    public enum Why {
        INVALID,
        UNAUTHENTICATED,
        FORBIDDEN,
        NOT_FOUND,
        CONFLICT,
        SERVER_FAILED,
        UNAVAILABLE;

        public RefusedException because(String message) {
            return new RefusedException(this, message, List.of());
        }
    }

    private final Why why;
    private final List<Mistake> mistakes;

    private RefusedException(Why why, String message, List<Mistake> mistakes) {
        super(message, null, false, false);
        this.why = why;
        this.mistakes = mistakes;
    }

    public static RefusedException invalid(String what, List<Mistake> mistakes) {
        String count = mistakes.size() == 1 ? "1 mistake." : mistakes.size() + " mistakes.";
        return new RefusedException(Why.INVALID, what + " has " + count, mistakes);
    }

    public Why why() {
        return why;
    }

    public List<Mistake> mistakes() {
        return mistakes;
    }
}
