package dev.xokepoint.tokens;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSetUnavailableException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.JSONObjectUtils;
import dev.xokepoint.kit.Fetch;
import dev.xokepoint.kit.Loopback;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.catalog.v1.Connection;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/// Fetches an outside issuer's keys. It blocks.
final class KeyFetcher implements JWKSetSource<SecurityContext> {
    /// Finding the keys can take three requests, and all of authorization has 6 s.
    private static final Duration TIMEOUT = Duration.ofMillis(1800);

    private static final int MAX_BYTES = 1 << 20;

    private final Connection connection;
    private volatile List<JWK> lastKeys = List.of();
    private volatile @Nullable String lastFailure;

    KeyFetcher(Connection connection) {
        this.connection = connection;
    }

    boolean lastFound(JWK key) {
        return lastKeys.contains(key);
    }

    /// Null if the last fetch succeeded.
    @Nullable
    String lastFailure() {
        return lastFailure;
    }

    @Override
    public JWKSet getJWKSet(JWKSetCacheRefreshEvaluator refresh, long now, SecurityContext context)
            throws KeySourceException {
        try {
            JWKSet keys = JWKSet.parse(get(connection.getJwksUri().isEmpty() ? discover() : connection.getJwksUri()));
            lastKeys = keys.getKeys();
            lastFailure = null;
            return keys;
        } catch (ParseException | RuntimeException e) {
            lastFailure = Words.of(e);
            throw new JWKSetUnavailableException(Words.of(e), e);
        }
    }

    /// OpenID Connect puts the metadata after the issuer's path, and RFC 8414 before it.
    private String discover() throws ParseException {
        URI issuer = URI.create(connection.getIssuer().replaceFirst("/$", ""));
        Map<String, Object> metadata;
        try {
            metadata = get(issuer + "/.well-known/openid-configuration");
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof Fetch.StatusException)) {
                throw e;
            }
            metadata = get(issuer.resolve("/.well-known/oauth-authorization-server" + issuer.getRawPath())
                    .toString());
        }
        if (!connection.getIssuer().equals(metadata.get("issuer"))) {
            throw new ParseException("its metadata names another issuer", 0);
        }
        if (!(metadata.get("jwks_uri") instanceof String uri)) {
            throw new ParseException("its metadata has no jwks_uri", 0);
        }
        URI keys = URI.create(uri);
        if (!"https".equals(keys.getScheme())
                && !(Loopback.isHost(issuer.getHost()) && Loopback.isHost(keys.getHost()))) {
            throw new ParseException("its jwks_uri is not https", 0);
        }
        return uri;
    }

    private static Map<String, Object> get(String url) throws ParseException {
        byte[] body = Fetch.json(HttpRequest.newBuilder(URI.create(url)), TIMEOUT, MAX_BYTES)
                .join();
        return JSONObjectUtils.parse(new String(body, StandardCharsets.UTF_8));
    }

    @Override
    public void close() {}
}
