package dev.xokepoint.pdp.adapters;

import dev.xokepoint.kit.telemetry.Traceparent;
import dev.xokepoint.mcp.wire.HeaderParam;
import dev.xokepoint.mcp.wire.Value;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// What a gateway must do to the agent's headers before it forwards a message. Only listed ones stay: any other may
/// carry the agent's token, be believed by the server, or tell the gateway to send the call twice.
public record Onward(Map<String, String> set, List<String> remove) {
    private static final Set<String> KEPT = Set.of(
            "accept",
            "content-length",
            "content-type",
            "host",
            "mcp-protocol-version",
            "mcp-session-id",
            "origin",
            "x-forwarded-for",
            "x-forwarded-proto",
            "x-request-id");

    /// These go even if the gateway did not show them.
    private static final List<String> CREDENTIALS = List.of("authorization", "cookie");

    /// For a message that runs no tool. `checked` names further headers, which were compared with the body.
    public static Onward of(HttpHeaders headers, Set<String> checked) {
        String traceparent = headers.get(Traceparent.HEADER, "");
        return of(
                headers,
                checked,
                Traceparent.parse(traceparent).isValid() ? Map.of(Traceparent.HEADER, traceparent) : Map.of());
    }

    /// Headers that repeat arguments are written anew, from the arguments that were judged.
    public static Onward ofCall(
            HttpHeaders headers, Set<String> checked, List<HeaderParam> params, Value arguments, String traceparent) {
        var set = new LinkedHashMap<String, String>();
        set.put(Traceparent.HEADER, traceparent);
        for (HeaderParam param : params) {
            String value = param.valueFor(arguments);
            if (value != null) {
                set.put(param.header().toLowerCase(Locale.ROOT), value);
            }
        }
        return of(headers, checked, set);
    }

    private static Onward of(HttpHeaders headers, Set<String> checked, Map<String, String> set) {
        return new Onward(
                set,
                Stream.concat(CREDENTIALS.stream(), headers.names().stream())
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .filter(name -> !name.startsWith(":")
                                && !KEPT.contains(name)
                                && !checked.contains(name)
                                && !set.containsKey(name))
                        .distinct()
                        .toList());
    }
}
