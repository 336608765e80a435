package dev.xokepoint.pdp.adapters.envoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.pdp.adapters.Faults;
import dev.xokepoint.pdp.adapters.Shown;
import dev.xokepoint.pdp.admit.Fault;
import dev.xokepoint.proto.envoy.Attributes;
import dev.xokepoint.proto.envoy.HttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.Optional;
import java.util.regex.Pattern;

/// An agent's HTTP request, as Envoy describes it.
///
/// @param server empty if neither the route nor the path names one
record Arrival(String method, String path, HttpHeaders headers, ByteString body, String server, String sourceAddress) {
    private static final Pattern ENDPOINT = Pattern.compile("/mcp/([^/?]+)(\\?.*)?");

    /// Envoy writes it itself, whatever the agent sent.
    private static final String PARTIAL = "x-envoy-auth-partial-body";

    static Arrival of(Attributes attributes) {
        HttpRequest http = attributes.getRequest().getHttp();
        HttpHeaders headers = Shown.headers();
        http.getHeadersMap().forEach(headers::add);
        http.getHeaderMap()
                .getHeadersList()
                .forEach(header ->
                        headers.add(header.getKey(), header.getRawValue().toString(ISO_8859_1)));
        var endpoint = ENDPOINT.matcher(http.getPath());
        return new Arrival(
                http.getMethod(),
                http.getPath(),
                headers,
                http.getRawBody(),
                attributes.getContextExtensionsOrDefault("server", endpoint.matches() ? endpoint.group(1) : ""),
                attributes.getSource().getAddress().getSocketAddress().getAddress());
    }

    /// Why the server might act on something other than these bytes, read as JSON.
    Optional<Fault> fault(Limits limits) {
        if (!Faults.isJson(headers.getAll(HttpHeaderNames.CONTENT_TYPE))) {
            return invalid(415, Faults.NOT_JSON);
        }
        if (!headers.getAll(HttpHeaderNames.CONTENT_ENCODING).stream().allMatch("identity"::equalsIgnoreCase)) {
            return invalid(415, "The body must have no Content-Encoding");
        }
        if (path.contains("?")) {
            return invalid(400, "The URL must have no query");
        }
        if (body.isEmpty() || !headers.contains(PARTIAL)) {
            return invalid(400, "The body is empty, or Envoy lacks with_request_body and pack_as_bytes");
        }
        if (!headers.getAll(PARTIAL).stream().allMatch("false"::equals)) {
            return invalid(413, "The request is larger than Envoy's max_request_bytes");
        }
        return body.size() > limits.maxRequestBytes() ? Optional.of(Faults.tooLarge(limits)) : Optional.empty();
    }

    private static Optional<Fault> invalid(int status, String text) {
        return Optional.of(Faults.invalid(status, text));
    }
}
