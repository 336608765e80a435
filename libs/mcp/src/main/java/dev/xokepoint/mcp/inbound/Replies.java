package dev.xokepoint.mcp.inbound;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import java.util.List;

/// What the gateway says to one request, in the agent's version and under the server's name in the registry.
public record Replies(Request request, String server) {
    static final String SERVED_VERSIONS =
            Version.SERVED.stream().map(Version::date).collect(joining("\",\"", "[\"", "\"]"));

    private static final String ONLY_TOOLS = "\"capabilities\":{\"tools\":{}}";
    private static final String NOT_CACHEABLE = ",\"ttlMs\":0,\"cacheScope\":\"private\"";
    private static final List<String> OUR_RESULT_FIELDS = List.of("resultType", "_meta");
    private static final List<String> OUR_META_FIELDS = List.of(Names.SERVER_INFO_KEY);
    private static final List<String> OUR_PROGRESS_FIELDS = List.of("progressToken", "_meta");

    /// `moreData` is further members of `data`, each led by a comma
    public static Splice error(Value id, int code, String message, String referenceCode, Splice moreData) {
        return envelope(id)
                .raw(",\"error\":{\"code\":" + code + ",\"message\":")
                .text(message)
                .raw(",\"data\":{\"referenceCode\":")
                .text(referenceCode)
                .add(moreData)
                .raw("}}}");
    }

    public Splice pong() {
        return envelope(request.id()).raw(",\"result\":{}}");
    }

    public Splice setup() {
        if (request.version().isModern()) {
            return own(new Splice().raw("\"supportedVersions\":" + SERVED_VERSIONS + "," + ONLY_TOOLS));
        }
        return own(new Splice()
                .raw("\"protocolVersion\":\"" + request.version().date() + "\"," + ONLY_TOOLS + ",\"serverInfo\":")
                .add(serverInfo()));
    }

    public Splice tools(List<byte[]> definitionsJson) {
        var members = new Splice().raw("\"tools\":[");
        String separator = "";
        for (byte[] definition : definitionsJson) {
            members.raw(separator).add(definition);
            separator = ",";
        }
        return own(members.raw("]"));
    }

    /// A server's progress, under the agent's token.
    public Splice progress(Value params, Value token) {
        return new Splice()
                .raw("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/progress\",\"params\":")
                .object(
                        params,
                        OUR_PROGRESS_FIELDS,
                        new Splice().raw("\"progressToken\":").add(token))
                .raw("}");
    }

    /// A server's response, under the agent's id. Only what names the server or its version is replaced.
    public Splice relay(Value response) {
        var reply = envelope(request.id());
        Value result = response.get("result");
        if (!result.isObject()) {
            return reply.raw(",\"error\":").add(response.get("error")).raw("}");
        }
        reply.raw(",\"result\":");
        Value meta = result.get("_meta");
        if (request.version().isModern()) {
            reply.object(result, OUR_RESULT_FIELDS, modernFields(meta));
        } else if (meta.isPresent() || result.get("resultType").isPresent()) {
            var kept = new Splice();
            if (!OUR_META_FIELDS.containsAll(meta.members().keySet())) {
                kept.raw("\"_meta\":").object(meta, OUR_META_FIELDS, new Splice());
            }
            reply.object(result, OUR_RESULT_FIELDS, kept);
        } else {
            reply.add(result);
        }
        return reply.raw("}");
    }

    private Splice own(Splice members) {
        var reply = envelope(request.id()).raw(",\"result\":{").add(members);
        if (request.version().isModern()) {
            reply.raw(NOT_CACHEABLE + ",").add(modernFields(Value.MISSING));
        }
        return reply.raw("}}");
    }

    private Splice modernFields(Value meta) {
        var ours = new Splice().raw("\"" + Names.SERVER_INFO_KEY + "\":").add(serverInfo());
        return new Splice().raw("\"resultType\":\"complete\",\"_meta\":").object(meta, OUR_META_FIELDS, ours);
    }

    private Splice serverInfo() {
        return new Splice().raw("{\"name\":").text(server).raw(",\"version\":\"1\"}");
    }

    private static Splice envelope(Value id) {
        return id.isPresent()
                ? new Splice().raw("{\"jsonrpc\":\"2.0\",\"id\":").add(id)
                : new Splice().raw("{\"jsonrpc\":\"2.0\"");
    }
}
