package dev.xokepoint.mcp.upstream;

import java.util.List;

/// What a server speaks and offers.
///
/// @param definitionsJson each tool's definition as the server wrote it: objects with distinct names
public record Discovered(Transport transport, String protocolVersion, List<byte[]> definitionsJson) {}
