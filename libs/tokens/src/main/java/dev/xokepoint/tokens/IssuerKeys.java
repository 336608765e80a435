package dev.xokepoint.tokens;

import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSetBasedJWKSource;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.catalog.v1.Connection;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A connection's public keys. Those of an outside issuer are fetched when first needed, again when they
/// are five minutes old, and when a token names a new one.
public final class IssuerKeys implements JWKSource<SecurityContext> {
    private static final Duration FRESH = Duration.ofMinutes(5);
    private static final Duration WAIT_FOR_FETCH = Duration.ofSeconds(5);

    /// Nimbus allows two fetches in this time, so made-up key ids cannot flood the issuer.
    private static final Duration RATE_LIMIT = Duration.ofSeconds(5);

    private static final Duration USABLE_IN_OUTAGE = Duration.ofHours(1);

    private final Connection connection;
    private final @Nullable KeyFetcher fetcher;
    private final Lookup source;

    private interface Lookup {
        JWKSet keys(JWKSetCacheRefreshEvaluator refresh, long now) throws KeySourceException;
    }

    public IssuerKeys(Connection connection) {
        this.connection = connection;
        if (connection.getJwksJson().isEmpty()) {
            fetcher = new KeyFetcher(connection);
            var cached = (JWKSetBasedJWKSource<SecurityContext>) JWKSourceBuilder.create(fetcher)
                    .cache(FRESH.toMillis(), WAIT_FOR_FETCH.toMillis())
                    .refreshAheadCache(false)
                    .rateLimited(RATE_LIMIT.toMillis())
                    .outageTolerant(USABLE_IN_OUTAGE.toMillis())
                    .build();
            source = (refresh, now) -> cached.getJWKSetSource().getJWKSet(refresh, now, null);
        } else {
            fetcher = null;
            try {
                JWKSet given = JWKSet.parse(connection.getJwksJson());
                source = (_, _) -> given;
            } catch (ParseException e) {
                throw new IllegalArgumentException("The keys of connection " + connection.getName() + " are bad", e);
            }
        }
    }

    Connection connection() {
        return connection;
    }

    /// Whether [#matching] may block.
    boolean remote() {
        return fetcher != null;
    }

    /// False once a fetch has shown that the issuer dropped the key.
    boolean stillHas(JWK key) {
        return fetcher == null || fetcher.lastFound(key);
    }

    /// For Nimbus's validators. It may block.
    @Override
    public List<JWK> get(JWKSelector selector, @Nullable SecurityContext context) throws KeySourceException {
        return select(selector, System.currentTimeMillis());
    }

    List<JWK> matching(JWSHeader header, Instant now) {
        try {
            return select(new JWKSelector(JWKMatcher.forJWSHeader(header)), now.toEpochMilli());
        } catch (KeySourceException e) {
            throw TokenException.keysUnavailable(Words.of(e));
        }
    }

    private List<JWK> select(JWKSelector selector, long now) throws KeySourceException {
        try {
            JWKSet held = source.keys(JWKSetCacheRefreshEvaluator.noRefresh(), now);
            List<JWK> found = selector.select(held);
            return found.isEmpty()
                    ? selector.select(source.keys(JWKSetCacheRefreshEvaluator.referenceComparison(held), now))
                    : found;
        } catch (KeySourceException e) {
            String failure = fetcher == null ? null : fetcher.lastFailure();
            if (failure == null && e instanceof RateLimitReachedException) {
                return List.of();
            }
            throw new KeySourceException("The keys of connection " + connection.getName() + " cannot be had: "
                    + (failure == null ? Words.of(e) : failure));
        }
    }
}
