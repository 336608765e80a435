package dev.xokepoint.mcp.upstream;

import java.net.URI;
import java.util.Locale;

/// A server's URL, taken apart once.
///
/// @param authority for the `Host` header
/// @param target the path and query
public record Endpoint(Origin origin, String authority, String target) {
    /// What connections are pooled by.
    public record Origin(boolean tls, String host, int port) {}

    public static Endpoint of(URI url) {
        URI ascii = URI.create(url.toASCIIString());
        String scheme = String.valueOf(ascii.getScheme()).toLowerCase(Locale.ROOT);
        String host = ascii.getHost();
        boolean tls = scheme.equals("https");
        if (host == null || !(tls || scheme.equals("http"))) {
            throw new UpstreamException(
                    UpstreamException.Kind.NOT_SENT, 0, "A server's URL needs http or https, and a valid host name.");
        }
        int port = ascii.getPort();
        return new Endpoint(
                new Origin(tls, host.replace("[", "").replace("]", ""), port >= 0 ? port : tls ? 443 : 80),
                port >= 0 ? host + ":" + port : host,
                (ascii.getRawPath().isEmpty() ? "/" : ascii.getRawPath())
                        + (ascii.getRawQuery() == null ? "" : "?" + ascii.getRawQuery()));
    }
}
