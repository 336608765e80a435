package dev.xokepoint.mcp.upstream;

/// How messages reach a server.
public enum Transport {
    STREAMABLE_HTTP,
    /// The transport of 2024-11-05: requests are posted, and all answers come on one stream.
    HTTP_SSE
}
