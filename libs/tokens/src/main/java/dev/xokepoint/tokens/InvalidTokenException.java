package dev.xokepoint.tokens;

/// The message tells an administrator why, and never quotes the token.
public final class InvalidTokenException extends Exception {
    InvalidTokenException(String message) {
        super(message, null, false, false);
    }
}
