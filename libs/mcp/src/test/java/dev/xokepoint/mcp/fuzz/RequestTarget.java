package dev.xokepoint.mcp.fuzz;

import static dev.xokepoint.mcp.fuzz.Reference.same;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.mcp.inbound.BadRequestException;
import dev.xokepoint.mcp.inbound.Decoder;
import dev.xokepoint.mcp.inbound.Profiles;
import dev.xokepoint.mcp.inbound.Request;
import dev.xokepoint.mcp.wire.HeaderParam;
import dev.xokepoint.mcp.wire.Names;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/// An agent's request, written as header lines, an empty line and the body. Whatever is accepted means
/// the same to another parser, in its headers and its body alike.
public final class RequestTarget {
    private static final Decoder DECODER = new Decoder(Reference.MAX_DEPTH);
    private static final HeaderParam CITY = new HeaderParam("Mcp-Param-City", List.of("city"));
    private static final Pattern WRAPPED = Pattern.compile("=\\?base64\\?(.*)\\?=");

    private RequestTarget() {}

    public static void fuzzerTestOneInput(byte[] input) {
        if (Reference.mayMisread(input)) {
            return;
        }
        String[] parts = new String(input, ISO_8859_1).split("\n\n", 2);
        HttpHeaders headers = headers(parts.length == 2 ? parts[0] : "");
        byte[] body = parts[parts.length - 1].getBytes(ISO_8859_1);
        Reference reference = Reference.of(body);
        boolean unambiguous = reference != null && !reference.hasDuplicateKey();
        try {
            Request request = DECODER.decode(headers, body);
            same("An accepted body is unambiguous JSON", true, unambiguous);
            same("The id", reference.at("id"), Reference.treeOf(request.id()));
            if (request.method() instanceof Request.CallTool call) {
                Profiles.checkParams(headers, request, call.arguments(), List.of(CITY));
                checkBody(reference, call);
                checkHeaders(reference, headers, request.version().isModern());
            }
        } catch (BadRequestException e) {
            if (unambiguous && e.code() == BadRequestException.PARSE_ERROR) {
                same("JSON is refused only for a lone surrogate", false, isUnicode(reference.tree()));
            }
        }
    }

    private static boolean isUnicode(Object tree) {
        return UTF_8.newEncoder().canEncode(tree.toString());
    }

    private static void checkBody(Reference reference, Request.CallTool call) {
        same("The method", "tools/call", reference.at("method"));
        same("The tool", reference.at("params", "name"), call.name());
        Object arguments = reference.at("params", "arguments") instanceof Map<?, ?> given ? given : Map.of();
        same("The arguments as we read them", arguments, Reference.treeOf(call.arguments()));
        same(
                "The arguments as they are sent on",
                arguments,
                Reference.of(call.arguments().toBytes()).tree());
        String sentOn = CITY.valueFor(call.arguments());
        if (reference.at("params", "arguments", "city") instanceof String city) {
            same("The header that is sent on", city, unwrap(sentOn));
        }
    }

    private static void checkHeaders(Reference reference, HttpHeaders headers, boolean modern) {
        same("Mcp-Method", modern ? List.of("tools/call") : List.of(), headers.getAll(Names.METHOD_HEADER));
        same("Mcp-Name", modern ? List.of(reference.at("params", "name")) : List.of(), said(headers, "Mcp-Name"));
        Object city = modern ? reference.at("params", "arguments", "city") : null;
        if (city instanceof String) {
            same(CITY.header(), List.of(city), said(headers, CITY.header()));
        } else {
            same(CITY.header(), city != null && !city.equals(Reference.NULL), headers.contains(CITY.header()));
        }
    }

    private static List<String> said(HttpHeaders headers, String name) {
        return headers.getAll(name).stream().map(RequestTarget::unwrap).toList();
    }

    private static String unwrap(String header) {
        var wrapped = WRAPPED.matcher(header);
        return wrapped.matches() ? new String(Base64.getDecoder().decode(wrapped.group(1)), UTF_8) : header;
    }

    private static HttpHeaders headers(String lines) {
        HttpHeaders headers =
                DefaultHttpHeadersFactory.headersFactory().withValidation(false).newHeaders();
        for (String line : lines.split("\n", -1)) {
            String[] field = line.split(": ", 2);
            if (field.length == 2) {
                headers.add(field[0], field[1]);
            }
        }
        return headers;
    }
}
