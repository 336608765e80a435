package dev.xokepoint.cli.terminal;

import java.util.List;

/// A command cannot do its job. The message is one sentence, shown without a stack trace.
public final class CommandException extends RuntimeException {
    private final List<String> details;

    public CommandException(String message) {
        this(message, List.of());
    }

    /// @param details lines to show under the message
    public CommandException(String message, List<String> details) {
        super(message);
        this.details = details;
    }

    public CommandException(String message, Throwable cause) {
        super(message, cause);
        details = List.of();
    }

    public List<String> details() {
        return details;
    }
}
