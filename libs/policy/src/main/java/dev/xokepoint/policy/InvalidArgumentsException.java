package dev.xokepoint.policy;

/// The agent's arguments are at fault. The message names the argument, and never quotes its value.
public final class InvalidArgumentsException extends Exception {
    public InvalidArgumentsException(String message) {
        super(message, null, false, false);
    }
}
