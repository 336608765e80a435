package dev.xokepoint.mcp.wire;

import io.netty.util.AsciiString;

/// MCP's headers and reserved `_meta` keys.
public final class Names {
    public static final AsciiString VERSION_HEADER = AsciiString.cached("MCP-Protocol-Version");
    public static final AsciiString METHOD_HEADER = AsciiString.cached("Mcp-Method");
    public static final AsciiString NAME_HEADER = AsciiString.cached("Mcp-Name");
    public static final AsciiString SESSION_HEADER = AsciiString.cached("Mcp-Session-Id");
    public static final String PARAM_HEADER_PREFIX = "Mcp-Param-";

    public static final String VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
    public static final String CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";
    public static final String SERVER_INFO_KEY = "io.modelcontextprotocol/serverInfo";

    private Names() {}
}
