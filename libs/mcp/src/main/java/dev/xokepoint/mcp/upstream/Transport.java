package dev.xokepoint.mcp.upstream;

/// How messages reach a server.
public enum Transport {
    STREAMABLE_HTTP
}
