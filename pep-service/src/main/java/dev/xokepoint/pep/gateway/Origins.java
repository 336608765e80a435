package dev.xokepoint.pep.gateway;

import com.google.common.base.Splitter;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The web pages that may call the gateway: those of its own origin, and those listed. Refusing the
/// others stops DNS rebinding. A request with no `Origin` comes from no page.
public record Origins(List<String> listed) {
    static final String SETTING = "ALLOWED_ORIGINS";

    public static Origins of(Settings settings) {
        var listed = Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToList(settings.find(SETTING).orElse("").toLowerCase(Locale.ROOT));
        for (String origin : listed) {
            if (!origin.matches("[a-z][a-z0-9+.-]*://[^/*\\s]+")) {
                throw new StartException(Settings.PREFIX + SETTING
                        + " must list origins such as https://app.example.com, with no path, not '" + origin + "'.");
            }
        }
        return new Origins(listed);
    }

    /// What lets a page of a listed origin read an answer. Tokens travel in a header, so cookies are not let in.
    Map<String, String> corsHeaders(@Nullable String origin) {
        return origin != null && listed.contains(origin)
                ? Map.of(
                        "Access-Control-Allow-Origin", origin,
                        "Access-Control-Expose-Headers", "WWW-Authenticate, Mcp-Session-Id",
                        "Vary", "Origin")
                : Map.of();
    }

    /// Every header that is asked for is allowed, since each tool may declare its own `Mcp-Param-*`.
    Response preflight(HttpHeaders request) {
        var cors = corsHeaders(request.get(HttpHeaderNames.ORIGIN));
        return cors.isEmpty()
                ? Response.empty(403, cors)
                : Response.empty(204, cors)
                        .with(Map.of(
                                "Access-Control-Allow-Methods", "POST, GET, DELETE",
                                "Access-Control-Allow-Headers",
                                        request.get(HttpHeaderNames.ACCESS_CONTROL_REQUEST_HEADERS, "Authorization"),
                                "Access-Control-Max-Age", "3600"));
    }

    boolean allows(String origin, String publicUrl) {
        int path = publicUrl.indexOf('/', publicUrl.indexOf("//") + 2);
        return listed.contains(origin) || origin.equalsIgnoreCase(path < 0 ? publicUrl : publicUrl.substring(0, path));
    }
}
