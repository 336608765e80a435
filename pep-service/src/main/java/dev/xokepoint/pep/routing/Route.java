package dev.xokepoint.pep.routing;

import dev.xokepoint.mcp.adapt.ServedTool;
import dev.xokepoint.mcp.credentials.Auth;
import dev.xokepoint.mcp.upstream.Sessions;
import dev.xokepoint.mcp.wire.HeaderParam;
import dev.xokepoint.proto.catalog.v1.Tool;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/// How to reach one server, and its reviewed tools by name.
public record Route(Sessions.Target target, Auth auth, Duration idle, Duration total, Map<String, HeldTool> tools) {
    public record HeldTool(Tool tool, List<HeaderParam> headerParams, ServedTool served) {}
}
