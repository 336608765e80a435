package dev.xokepoint.mcp.credentials;

import java.time.Duration;

/// A bearer token. Its `life` counts from when it was asked for.
record Token(String value, Duration life) {
    @Override
    public String toString() {
        return "a token for " + life;
    }
}
