package dev.xokepoint.pdp.admit;

/// Who sent a message that gets no decision, and where to. Whatever is not known is "".
///
/// @param token the agent's bearer token, without the scheme
public record Message(String token, String server, String tool, String sourceAddress, String traceparent) {}
