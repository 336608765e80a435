package dev.xokepoint.mcp.inbound;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.mcp.adapt.Results;
import dev.xokepoint.mcp.adapt.ServedTool;
import dev.xokepoint.mcp.wire.Edit;
import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import java.util.List;

/// What the gateway says to one request, in the agent's version and under the server's name in the registry.
///
/// @param wrapsOutput see [ServedTool#wrapsOutput]
public record Replies(Request request, String server, boolean wrapsOutput) {
    static final String SERVED_VERSIONS =
            Version.SERVED.stream().map(Version::date).collect(joining("\",\"", "[\"", "\"]"));

    private static final String COMPLETE = "\"complete\"";
    private static final String ONLY_TOOLS = "\"capabilities\":{\"tools\":{}}";
    private static final String NOT_CACHEABLE = ",\"ttlMs\":0,\"cacheScope\":\"private\"";
    private static final List<String> OUR_META_FIELDS = List.of(Names.SERVER_INFO_KEY);
    private static final List<String> OUR_PROGRESS_FIELDS = List.of("progressToken", "_meta");

    public Replies(Request request, String server) {
        this(request, server, false);
    }

    /// `moreData` is further members of `data`, each led by a comma
    public static Splice error(Value id, int code, String message, String referenceCode, Splice moreData) {
        return envelope(id)
                .raw(",\"error\":")
                .add(fault(code, message, referenceCode, moreData))
                .raw("}");
    }

    /// The `error` alone.
    public static Splice fault(int code, String message, String referenceCode, Splice moreData) {
        return new Splice()
                .raw("{\"code\":" + code + ",\"message\":")
                .text(message)
                .raw(",\"data\":{\"referenceCode\":")
                .text(referenceCode)
                .add(moreData)
                .raw("}}");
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

    public Splice tools(List<ServedTool> tools) {
        var definitions = tools.stream().map(tool -> new Splice().add(tool.definitionFor(request.version())));
        return own(new Splice().raw("\"tools\":").add(Splice.array(definitions.toList())));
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

    /// A server's response, under the agent's id and in its version, with nothing that names the server.
    public Splice relay(Value response) {
        var reply = envelope(request.id());
        Value result = response.get("result");
        if (!result.isObject()) {
            return reply.raw(",\"error\":")
                    .add(Results.error(response.get("error"), request.version()))
                    .raw("}");
        }
        Edit edit = Results.adapt(result, request.version(), wrapsOutput);
        Value meta = result.get("_meta");
        if (request.version().isModern()) {
            edit.set("resultType", new Splice().raw(COMPLETE)).set("_meta", ourMeta(meta));
        } else if (OUR_META_FIELDS.containsAll(meta.members().keySet())) {
            edit.drop("resultType").drop("_meta");
        } else {
            edit.drop("resultType").within("_meta", kept -> kept.drop(Names.SERVER_INFO_KEY));
        }
        return reply.raw(",\"result\":").add(edit.toSplice()).raw("}");
    }

    /// Tells a modern agent to repeat its call with `requestState`.
    public Splice again(String requestState) {
        return envelope(request.id())
                .raw(",\"result\":{\"resultType\":\"input_required\",\"requestState\":")
                .text(requestState)
                .raw(",\"_meta\":{\"" + Names.SERVER_INFO_KEY + "\":")
                .add(serverInfo())
                .raw("}}}");
    }

    private Splice own(Splice members) {
        var reply = envelope(request.id()).raw(",\"result\":{").add(members);
        if (request.version().isModern()) {
            reply.raw(NOT_CACHEABLE + ",\"resultType\":" + COMPLETE + ",\"_meta\":")
                    .add(ourMeta(Value.MISSING));
        }
        return reply.raw("}}");
    }

    private Splice ourMeta(Value meta) {
        var ours = new Splice().raw("\"" + Names.SERVER_INFO_KEY + "\":").add(serverInfo());
        return new Splice().object(meta, OUR_META_FIELDS, ours);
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
