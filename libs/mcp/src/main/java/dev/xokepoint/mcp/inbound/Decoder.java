package dev.xokepoint.mcp.inbound;

import static dev.xokepoint.mcp.inbound.BadRequestException.INVALID_PARAMS;
import static dev.xokepoint.mcp.inbound.BadRequestException.INVALID_REQUEST;
import static dev.xokepoint.mcp.inbound.BadRequestException.PARSE_ERROR;

import com.google.common.base.CharMatcher;
import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;

/// Reads an agent's POST, and refuses whatever another parser might read differently. Thread-safe.
public final class Decoder {
    private static final List<String> ENVELOPE_FIELDS = List.of("jsonrpc", "id", "method", "params", "result", "error");
    private static final List<String> PARAMS_FIELDS = List.of(
            "name",
            "arguments",
            "_meta",
            "protocolVersion",
            "cursor",
            "task",
            "requestState",
            "inputResponses",
            "requestId");
    private static final List<String> JUDGED_FIELDS = List.of("name", "arguments", "_meta");
    private static final List<String> META_FIELDS =
            List.of("progressToken", "traceparent", Names.VERSION_KEY, Names.CAPABILITIES_KEY);
    private static final CharMatcher FRACTION = CharMatcher.anyOf(".eE");

    private final Json json;
    private final int maxDepth;

    public Decoder(int maxDepth) {
        json = new Json(maxDepth);
        this.maxDepth = maxDepth;
    }

    public Request decode(HttpHeaders headers, byte[] body) throws BadRequestException {
        return decode(headers, parse(body));
    }

    /// For a gateway that cannot rewrite the body: what the PEP would leave out of a call is refused instead.
    public Request decodeUnaltered(HttpHeaders headers, byte[] body) throws BadRequestException {
        Value message = parse(body);
        Request request = decode(headers, message);
        try {
            refuseOthers(message, ENVELOPE_FIELDS);
            if (request.method() instanceof Request.CallTool) {
                refuseOthers(message.get("params"), JUDGED_FIELDS);
            }
        } catch (BadRequestException e) {
            throw e.answering(request.id());
        }
        return request;
    }

    /// As [#decodeUnaltered], for a gateway that has read the message itself and shows only a call's `params`.
    public Request.CallTool decodeCall(byte[] paramsJson) throws BadRequestException {
        Value params = parse(paramsJson);
        Value meta = object(params, "_meta");
        refuseCaseVariants(params, PARAMS_FIELDS);
        refuseCaseVariants(meta, META_FIELDS);
        refuseOthers(params, JUDGED_FIELDS);
        return call(Version.V2025_11_25, params, meta);
    }

    private static Request decode(HttpHeaders headers, Value message) throws BadRequestException {
        Value id = message.get("id");
        if (id.isPresent() && !isId(id)) {
            throw new BadRequestException(INVALID_REQUEST, "The id must be a string or an integer");
        }
        try {
            return read(headers, message, id);
        } catch (BadRequestException e) {
            throw e.answering(id);
        }
    }

    /// One JSON object that every parser reads alike.
    public Value parse(byte[] body) throws BadRequestException {
        Value message;
        try {
            json.check(body);
            message = Value.scan(body, body.length, maxDepth);
        } catch (MalformedJsonException e) {
            throw new BadRequestException(PARSE_ERROR, "The body cannot be read: " + e.getMessage());
        }
        if (!message.isObject()) {
            throw new BadRequestException(
                    INVALID_REQUEST,
                    message.isArray()
                            ? "Batches are not accepted: send one message a request"
                            : "The body must be an object");
        }
        return message;
    }

    private static Request read(HttpHeaders headers, Value message, Value id) throws BadRequestException {
        Value params = object(message, "params");
        Value meta = object(params, "_meta");
        refuseCaseVariants(message, ENVELOPE_FIELDS);
        refuseCaseVariants(params, PARAMS_FIELDS);
        refuseCaseVariants(meta, META_FIELDS);
        String method = message.get("method").text();
        if (!message.get("jsonrpc").text().equals("2.0")
                || method.isEmpty()
                || message.get("result").isPresent()
                || message.get("error").isPresent()) {
            throw new BadRequestException(INVALID_REQUEST, "The body must be a JSON-RPC 2.0 request or notification");
        }
        if (!id.isPresent()) {
            if (!method.startsWith("notifications/")) {
                throw new BadRequestException(INVALID_REQUEST, "A request needs an id");
            }
            Version version = Profiles.ofNotification(headers, meta);
            Value cancelled = params.get("requestId");
            boolean cancels = method.equals("notifications/cancelled") && !version.isModern() && isId(cancelled);
            return new Request(version, id, cancels ? new Request.Cancel(cancelled) : new Request.Notification(method));
        }
        Version version = Profiles.ofRequest(headers, method, params, meta);
        if (method.equals("initialize") && !version.isModern()) {
            return new Request(negotiate(params.get("protocolVersion")), id, new Request.Setup());
        }
        return new Request(
                version,
                id,
                switch (method) {
                    case "tools/call" -> call(version, params, meta);
                    case "tools/list" -> new Request.ListTools();
                    case "server/discover" -> version.isModern() ? new Request.Setup() : new Request.Unknown(method);
                    case "ping" -> version.isModern() ? new Request.Unknown(method) : new Request.Ping();
                    default -> new Request.Unknown(method);
                });
    }

    private static Version negotiate(Value wanted) throws BadRequestException {
        if (!wanted.isString()) {
            throw new BadRequestException(INVALID_PARAMS, "initialize needs params.protocolVersion");
        }
        Version version = Version.of(wanted.text());
        return version != null && !version.isModern() && Version.SERVED.contains(version)
                ? version
                : Version.V2025_11_25;
    }

    private static Request.CallTool call(Version version, Value params, Value meta) throws BadRequestException {
        String name = params.get("name").text();
        if (name.isEmpty()) {
            throw new BadRequestException(INVALID_PARAMS, "A call needs the tool's name in params.name");
        }
        // Dropping them would run the tool afresh where the agent meant to continue it.
        Value state = params.get("requestState");
        if (state.isSet() && (!version.isModern() || state.text().isEmpty())) {
            throw new BadRequestException(INVALID_PARAMS, "The gateway issued no such requestState");
        }
        if (!object(params, "inputResponses").members().isEmpty()) {
            throw new BadRequestException(INVALID_PARAMS, "The gateway asked for no inputResponses");
        }
        Value token = meta.get("progressToken");
        if (token.isSet() && !isId(token)) {
            throw new BadRequestException(INVALID_PARAMS, "The progressToken must be a string or an integer");
        }
        Value arguments = object(params, "arguments");
        return new Request.CallTool(
                name,
                arguments.isSet() ? arguments : Value.of("{}"),
                token.isSet() ? token : Value.MISSING,
                meta.get("traceparent").text(),
                state.text(),
                meta.get(Names.CAPABILITIES_KEY));
    }

    private static boolean isId(Value value) {
        return value.isString() || (value.isNumber() && FRACTION.matchesNoneOf(value.json()));
    }

    /// An optional object, for which some clients write `null`.
    private static Value object(Value parent, String key) throws BadRequestException {
        Value value = parent.get(key);
        if (value.isSet() && !value.isObject()) {
            throw new BadRequestException(INVALID_PARAMS, "The field " + key + " must be an object");
        }
        return value;
    }

    private static void refuseOthers(Value object, List<String> fields) throws BadRequestException {
        for (var member : object.members().entrySet()) {
            if (!fields.contains(member.getKey()) && member.getValue().isSet()) {
                throw new BadRequestException(
                        INVALID_PARAMS, "The field " + Words.clip(member.getKey(), 64) + " cannot be passed on");
            }
        }
    }

    /// Go's decoder, for one, takes `Name` for `name`.
    private static void refuseCaseVariants(Value object, List<String> fields) throws BadRequestException {
        for (String key : object.members().keySet()) {
            for (String field : fields) {
                if (field.length() == key.length() && !field.equals(key) && field.equalsIgnoreCase(key)) {
                    throw new BadRequestException(INVALID_REQUEST, "A key differs only in case from " + field);
                }
            }
        }
    }
}
