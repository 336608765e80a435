package dev.xokepoint.tokens;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSetUnavailableException;
import com.nimbusds.jose.proc.SecurityContext;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.catalog.v1.Connection;
import java.net.URI;
import java.text.ParseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Fetches an outside issuer's keys. It blocks.
final class KeyFetcher implements JWKSetSource<SecurityContext> {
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
            URI uri = connection.getJwksUri().isEmpty()
                    ? IssuerMetadata.fetch(connection.getIssuer()).endpoint("jwks_uri")
                    : URI.create(connection.getJwksUri());
            JWKSet keys = JWKSet.parse(IssuerMetadata.get(uri));
            lastKeys = keys.getKeys();
            lastFailure = null;
            return keys;
        } catch (ParseException | RuntimeException e) {
            lastFailure = Words.of(e);
            throw new JWKSetUnavailableException(Words.of(e), e);
        }
    }

    @Override
    public void close() {}
}
