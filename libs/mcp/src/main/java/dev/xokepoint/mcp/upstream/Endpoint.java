package dev.xokepoint.mcp.upstream;

import dev.xokepoint.kit.Words;
import java.net.URI;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// A server's URL, taken apart once.
///
/// @param authority for the `Host` header
/// @param target the path and query
public record Endpoint(
        Origin origin,
        String authority,
        String target,
        @Nullable Credential credential) {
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
                new Origin(
                        tls,
                        host.replace("[", "").replace("]", "").toLowerCase(Locale.ROOT),
                        port >= 0 ? port : tls ? 443 : 80),
                port >= 0 ? host + ":" + port : host,
                (ascii.getRawPath().isEmpty() ? "/" : ascii.getRawPath())
                        + (ascii.getRawQuery() == null ? "" : "?" + ascii.getRawQuery()),
                null);
    }

    public Endpoint with(@Nullable Credential other) {
        return new Endpoint(origin, authority, target, other);
    }

    /// Where an HTTP+SSE server says to post, by RFC 3986. Another origin would get calls, and
    /// credentials, that nobody reviewed for it.
    Endpoint resolve(String reference) {
        Endpoint resolved;
        try {
            // Java follows an older RFC, in which a bare query loses the last segment and `..` climbs past the root.
            URI url = URI.create(withoutQuery())
                    .resolve(reference.startsWith("?") ? withoutQuery() + reference : reference);
            resolved = of(url);
        } catch (IllegalArgumentException | UpstreamException e) {
            throw UpstreamException.unusable("The server's stream does not begin with the URL of an endpoint.");
        }
        if (!resolved.origin.equals(origin)) {
            throw UpstreamException.unusable("The server names the endpoint " + Words.clip(resolved.withoutQuery(), 200)
                    + ", which is not at the origin of its own URL.");
        }
        return new Endpoint(origin, authority, resolved.target.replaceFirst("^(/\\.\\.)++(?=/)", ""), credential);
    }

    /// Fit to show, as a query may hold a session's id or a key.
    String withoutQuery() {
        int query = target.indexOf('?');
        return (origin.tls() ? "https://" : "http://") + authority + (query < 0 ? target : target.substring(0, query));
    }
}
