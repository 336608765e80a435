package dev.xokepoint.policy;

/// A schema or an expression does not compile. The message is for the administrator.
public final class PolicyException extends Exception {
    public PolicyException(String message) {
        super(message, null, false, false);
    }
}
