package dev.xokepoint.pep.calls;

/// Why a call is stopped before its end.
public enum Stop {
    CANCELLED("The agent cancelled the call."),
    AGENT_LEFT("The agent closed the connection."),
    SUSPENDED("An administrator suspended its subject, agent, server or tool."),
    SHUTDOWN("The gateway was shutting down.");

    private final String sentence;

    Stop(String sentence) {
        this.sentence = sentence;
    }

    /// For the record.
    public String sentence() {
        return sentence;
    }
}
