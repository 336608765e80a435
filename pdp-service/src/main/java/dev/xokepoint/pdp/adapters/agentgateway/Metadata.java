package dev.xokepoint.pdp.adapters.agentgateway;

import com.google.protobuf.ByteString;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.xokepoint.mcp.wire.Splice;

/// What agentgateway's configuration adds to each check.
record Metadata(Struct fields) {
    private static final String NOTE = "xokepoint";

    /// A request's check leaves JSON for the check of its response, which has no token and may reach another PDP.
    static Struct leaving(Splice note) {
        return Struct.newBuilder()
                .putFields(
                        NOTE,
                        Value.newBuilder()
                                .setStringValueBytes(ByteString.copyFrom(note.toBytes()))
                                .build())
                .build();
    }

    /// Empty unless the configuration hands it back.
    String note() {
        return text(NOTE);
    }

    String sourceAddress() {
        return text("sourceAddress");
    }

    /// Whether the agent knows a tool as `server_tool`. The names cannot tell: a server `git` may have `git_log`.
    boolean prefixes(int targets) {
        return switch (text("prefixMode")) {
            case "always" -> true;
            case "never" -> false;
            default -> targets > 1;
        };
    }

    private String text(String key) {
        return fields.getFieldsOrDefault(key, Value.getDefaultInstance()).getStringValue();
    }
}
