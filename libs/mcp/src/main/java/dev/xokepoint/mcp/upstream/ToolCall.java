package dev.xokepoint.mcp.upstream;

import dev.xokepoint.mcp.wire.HeaderParam;
import dev.xokepoint.mcp.wire.Value;
import java.util.List;

/// All that a server learns of an authorized call.
///
/// @param requestState what a modern server gave in the round before, or missing
public record ToolCall(
        String name, Value arguments, List<HeaderParam> headerParams, String traceparent, Value requestState) {
    public ToolCall(String name, Value arguments, List<HeaderParam> headerParams, String traceparent) {
        this(name, arguments, headerParams, traceparent, Value.MISSING);
    }
}
