package dev.xokepoint.mcp.inbound;

import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;

/// An agent's message, read in the one way that it can be read.
///
/// @param version for `initialize`, the one agreed
/// @param id missing for a notification
public record Request(Version version, Value id, Method method) {
    public sealed interface Method {}

    /// `initialize`, or `server/discover` in the modern version.
    public record Setup() implements Method {}

    public record Ping() implements Method {}

    public record Notification(String name) implements Method {}

    /// `notifications/cancelled` in a legacy version, with an id that a request could have.
    public record Cancel(Value requestId) implements Method {}

    public record ListTools() implements Method {}

    /// `tools/call`.
    ///
    /// @param arguments always an object
    /// @param progressToken missing unless the agent wants progress
    /// @param traceparent from `_meta`, or ""
    /// @param requestState "" unless the call continues an earlier one
    /// @param capabilities the agent's, in the modern version
    public record CallTool(
            String name,
            Value arguments,
            Value progressToken,
            String traceparent,
            String requestState,
            Value capabilities)
            implements Method {}

    /// A method that the gateway does not serve.
    public record Unknown(String name) implements Method {}
}
