package dev.xokepoint.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.xokepoint.proto.catalog.v1.Connection;
import io.micronaut.security.token.jwt.signature.jwks.DefaultJwkValidator;
import io.micronaut.security.token.jwt.signature.jwks.JwkValidator;
import io.micronaut.security.token.jwt.signature.jwks.JwksSignatureUtils;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// Verifies tokens against a fixed set of connections, and each token's signature only once.
final class TokenVerifier {
    private static final int MAX_TOKEN_LENGTH = 16_384;
    private static final int MAX_REMEMBERED_BYTES = 16 << 20;
    private static final Duration NOT_BEFORE_LEEWAY = Duration.ofSeconds(60);
    private static final JwkValidator SIGNATURES = new DefaultJwkValidator();

    private record Issuer(Connection connection, JWKSet keys) {}

    private record Verified(Caller caller, int length) {}

    private final Set<Connection> connections;
    private final Map<String, Issuer> issuers = new HashMap<>();
    private final Cache<HashCode, Verified> verified = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_REMEMBERED_BYTES)
            .weigher((HashCode _, Verified token) -> 2 * token.length())
            .build();

    TokenVerifier(Collection<Connection> connections) {
        this.connections = Set.copyOf(connections);
        for (Connection connection : connections) {
            try {
                issuers.put(connection.getIssuer(), new Issuer(connection, JWKSet.parse(connection.getJwksJson())));
            } catch (ParseException e) {
                throw new IllegalArgumentException("The keys of connection " + connection.getName() + " are bad", e);
            }
        }
    }

    boolean trustsExactly(Collection<Connection> others) {
        return connections.equals(Set.copyOf(others));
    }

    Caller verify(String token, Instant now) throws InvalidTokenException {
        if (token.isEmpty()) {
            throw new InvalidTokenException("The request has no bearer token");
        }
        if (token.length() > MAX_TOKEN_LENGTH) {
            throw new InvalidTokenException("The token is longer than " + MAX_TOKEN_LENGTH + " characters");
        }
        HashCode digest = Hashing.sha256().hashBytes(token.getBytes(UTF_8));
        Verified known = verified.getIfPresent(digest);
        if (known == null) {
            known = new Verified(read(token, now), token.length());
            verified.put(digest, known);
        }
        if (!now.isBefore(known.caller().expires())) {
            throw new InvalidTokenException(
                    "The token expired at " + known.caller().expires());
        }
        return known.caller();
    }

    private Caller read(String token, Instant now) throws InvalidTokenException {
        try {
            SignedJWT jwt = SignedJWT.parse(token);
            JWTClaimsSet claims = jwt.getJWTClaimsSet();
            Issuer issuer = issuers.get(claims.getIssuer());
            if (issuer == null) {
                throw new InvalidTokenException("No connection has the token's iss");
            }
            if (!JWSAlgorithm.Family.SIGNATURE.contains(jwt.getHeader().getAlgorithm())
                    || !JwksSignatureUtils.verify(jwt, issuer.keys(), SIGNATURES)) {
                throw new InvalidTokenException("The token is not signed by a key of connection "
                        + issuer.connection().getName());
            }
            return callerOf(claims, issuer.connection(), now);
        } catch (ParseException | JOSEException | RuntimeException e) {
            throw new InvalidTokenException("The token is not a signed JWT");
        }
    }

    private static Caller callerOf(JWTClaimsSet claims, Connection connection, Instant now)
            throws InvalidTokenException {
        if (claims.getExpirationTime() == null) {
            throw missing("exp");
        }
        if (claims.getAudience().isEmpty()) {
            throw missing("aud");
        }
        if (claims.getNotBeforeTime() != null
                && now.plus(NOT_BEFORE_LEEWAY)
                        .isBefore(claims.getNotBeforeTime().toInstant())) {
            throw new InvalidTokenException("The token's nbf is in the future");
        }
        return new Caller(
                connection,
                connection.getName() + "/" + text(claims, connection.getSubjectClaim()),
                text(claims, connection.getAgentClaim()),
                Objects.requireNonNullElse(claims.getJWTID(), ""),
                claims.getAudience(),
                claims.getExpirationTime().toInstant(),
                claims.toJSONObject());
    }

    private static String text(JWTClaimsSet claims, String name) throws InvalidTokenException {
        if (claims.getClaim(name) instanceof String value && !value.isEmpty()) {
            return value;
        }
        throw missing(name);
    }

    private static InvalidTokenException missing(String claim) {
        return new InvalidTokenException("The token has no " + claim + " claim");
    }
}
