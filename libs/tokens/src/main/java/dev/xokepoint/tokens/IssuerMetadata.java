package dev.xokepoint.tokens;

import com.nimbusds.jose.util.JSONObjectUtils;
import dev.xokepoint.kit.Fetch;
import dev.xokepoint.kit.Loopback;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.text.ParseException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletionException;

/// What an outside issuer publishes about itself.
public record IssuerMetadata(String issuer, Map<String, Object> json) {
    /// Finding the keys can take three requests, and all of authorization has 6 s.
    private static final Duration TIMEOUT = Duration.ofMillis(1800);

    private static final int MAX_BYTES = 1 << 20;

    /// It blocks, and throws a [CompletionException] if a request fails. OpenID Connect puts the metadata after the
    /// issuer's path, and RFC 8414 before it.
    public static IssuerMetadata fetch(String issuer) throws ParseException {
        URI base = URI.create(issuer.replaceFirst("/$", ""));
        Map<String, Object> json;
        try {
            json = get(URI.create(base + "/.well-known/openid-configuration"));
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof Fetch.StatusException)) {
                throw e;
            }
            json = get(base.resolve("/.well-known/oauth-authorization-server" + base.getRawPath()));
        }
        if (!issuer.equals(json.get("issuer"))) {
            throw new ParseException("its metadata names another issuer than exactly " + issuer, 0);
        }
        return new IssuerMetadata(issuer, json);
    }

    /// A URL such as `token_endpoint`. It is https, unless both it and the issuer are on loopback.
    public URI endpoint(String name) throws ParseException {
        if (!(json.get(name) instanceof String text)) {
            throw new ParseException("its metadata has no " + name, 0);
        }
        URI uri = URI.create(text);
        if (!"https".equals(uri.getScheme())
                && !(Loopback.isHost(URI.create(issuer).getHost()) && Loopback.isHost(uri.getHost()))) {
            throw new ParseException("its " + name + " is not https", 0);
        }
        return uri;
    }

    static Map<String, Object> get(URI url) throws ParseException {
        byte[] body =
                Fetch.json(HttpRequest.newBuilder(url), TIMEOUT, MAX_BYTES).join();
        return JSONObjectUtils.parse(new String(body, StandardCharsets.UTF_8));
    }
}
