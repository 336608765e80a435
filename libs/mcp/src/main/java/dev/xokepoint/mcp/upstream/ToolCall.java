package dev.xokepoint.mcp.upstream;

import dev.xokepoint.mcp.wire.HeaderParam;
import dev.xokepoint.mcp.wire.Value;
import java.util.List;

/// All that a server learns of an authorized call.
public record ToolCall(String name, Value arguments, List<HeaderParam> headerParams, String traceparent) {}
