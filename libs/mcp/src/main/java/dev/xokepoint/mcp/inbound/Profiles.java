package dev.xokepoint.mcp.inbound;

import static dev.xokepoint.mcp.inbound.BadRequestException.HEADER_MISMATCH;
import static dev.xokepoint.mcp.inbound.BadRequestException.INVALID_PARAMS;
import static dev.xokepoint.mcp.inbound.BadRequestException.UNSUPPORTED_VERSION;

import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.wire.HeaderParam;
import dev.xokepoint.mcp.wire.HeaderText;
import dev.xokepoint.mcp.wire.Names;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The declared version selects one set of rules for headers and `_meta`, with no second attempt.
public final class Profiles {
    private Profiles() {}

    static Version ofRequest(HttpHeaders headers, String method, Value params, Value meta) throws BadRequestException {
        Version version = declared(headers, meta);
        if (version != null && version.isModern()) {
            checkModern(headers, method, params, meta);
            return version;
        }
        checkLegacy(headers, meta);
        return version == null ? Version.V2025_03_26 : version;
    }

    /// A modern notification has no header rules.
    static Version ofNotification(HttpHeaders headers, Value meta) throws BadRequestException {
        Version version = declared(headers, meta);
        if (version != null && !version.isModern()) {
            checkLegacy(headers, meta);
        }
        return version == null ? Version.V2025_03_26 : version;
    }

    /// The last rule of the modern version, which needs the tool's reviewed definition.
    public static void checkParams(HttpHeaders headers, Request request, Value arguments, List<HeaderParam> declared)
            throws BadRequestException {
        for (HeaderParam param : declared) {
            if (request.version().isModern()) {
                if (!param.agrees(single(headers, param.header()), arguments)) {
                    throw mismatch(param.header());
                }
            } else if (!param.agrees(param.valueFor(arguments), arguments)) {
                // A lone surrogate has no UTF-8, so the header that we write would say something else.
                throw new BadRequestException(
                        INVALID_PARAMS, "The argument for the header " + param.header() + " is not valid Unicode");
            }
        }
    }

    private static @Nullable Version declared(HttpHeaders headers, Value meta) throws BadRequestException {
        String header = single(headers, Names.VERSION_HEADER);
        if (header == null) {
            return null;
        }
        Value inBody = meta.get(Names.VERSION_KEY);
        if (inBody.isPresent() && !inBody.text().equals(header)) {
            throw mismatch(Names.VERSION_HEADER);
        }
        Version version = Version.of(header);
        if (version == null || !Version.SERVED.contains(version)) {
            var unsupported = new BadRequestException(UNSUPPORTED_VERSION, "Unsupported protocol version");
            unsupported
                    .data()
                    .raw(",\"supported\":" + Replies.SERVED_VERSIONS + ",\"requested\":")
                    .text(Words.clip(header, 64));
            throw unsupported;
        }
        return version;
    }

    private static void checkLegacy(HttpHeaders headers, Value meta) throws BadRequestException {
        if (meta.get(Names.VERSION_KEY).isPresent()
                || headers.contains(Names.METHOD_HEADER)
                || headers.contains(Names.NAME_HEADER)
                || hasParamHeader(headers)) {
            throw new BadRequestException(
                    HEADER_MISMATCH,
                    "Mcp-Method, Mcp-Name, Mcp-Param-* and a version in _meta need the header " + Names.VERSION_HEADER
                            + ": " + Version.V2026_07_28.date());
        }
    }

    private static boolean hasParamHeader(HttpHeaders headers) {
        String prefix = Names.PARAM_HEADER_PREFIX;
        for (var all = headers.iteratorCharSequence(); all.hasNext(); ) {
            if (AsciiString.regionMatchesAscii(all.next().getKey(), true, 0, prefix, 0, prefix.length())) {
                return true;
            }
        }
        return false;
    }

    private static void checkModern(HttpHeaders headers, String method, Value params, Value meta)
            throws BadRequestException {
        if (!meta.get(Names.VERSION_KEY).isPresent()
                || !meta.get(Names.CAPABILITIES_KEY).isObject()) {
            throw new BadRequestException(
                    INVALID_PARAMS, "params._meta needs " + Names.VERSION_KEY + " and " + Names.CAPABILITIES_KEY);
        }
        if (!method.equals(single(headers, Names.METHOD_HEADER))) {
            throw mismatch(Names.METHOD_HEADER);
        }
        String name = single(headers, Names.NAME_HEADER);
        if (method.equals("tools/call")
                && (name == null || !params.get("name").text().equals(HeaderText.decode(name)))) {
            throw mismatch(Names.NAME_HEADER);
        }
    }

    private static @Nullable String single(HttpHeaders headers, CharSequence name) throws BadRequestException {
        List<String> values = headers.getAll(name);
        if (values.size() > 1) {
            throw new BadRequestException(HEADER_MISMATCH, "The header " + name + " is repeated");
        }
        return values.isEmpty() ? null : values.getFirst();
    }

    private static BadRequestException mismatch(CharSequence header) {
        return new BadRequestException(
                HEADER_MISMATCH, "The header " + header + " is missing or differs from the body");
    }
}
