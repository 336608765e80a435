package dev.xokepoint.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.xokepoint.proto.catalog.v1.Connection;
import io.micronaut.security.token.jwt.signature.jwks.DefaultJwkValidator;
import io.micronaut.security.token.jwt.signature.jwks.JwkValidator;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Verifies tokens against a fixed set of connections, and remembers those that passed.
final class TokenVerifier {
    private static final int MAX_TOKEN_LENGTH = 16_384;
    private static final int MAX_REMEMBERED_BYTES = 16 << 20;
    private static final JwkValidator SIGNATURES = new DefaultJwkValidator();

    /// Verifying again is what keeps an outside issuer's keys fresh.
    private static final Duration REMEMBER = Duration.ofMinutes(1);

    /// An assertion or a grant can carry the same claims as an access token.
    private static final Set<String> ACCESS_TOKEN_TYPES =
            Set.of("jwt", "at+jwt", "application/jwt", "application/at+jwt");

    private record Verified(Caller caller, IssuerKeys issuer, JWK key, Instant until, int length) {}

    private final Map<String, IssuerKeys> issuers = new HashMap<>();
    private final Cache<HashCode, Verified> verified = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_REMEMBERED_BYTES)
            .weigher((HashCode _, Verified token) -> 2 * token.length())
            .build();

    /// `previous` lends its keys for each connection that is unchanged, and its memory if all are.
    static TokenVerifier of(Collection<Connection> connections, @Nullable TokenVerifier previous) {
        Map<Connection, IssuerKeys> known = previous == null
                ? Map.of()
                : previous.issuers.values().stream().collect(Collectors.toMap(IssuerKeys::connection, keys -> keys));
        if (previous != null && known.keySet().equals(Set.copyOf(connections))) {
            return previous;
        }
        var verifier = new TokenVerifier();
        for (Connection connection : connections) {
            IssuerKeys keys = known.get(connection);
            verifier.issuers.put(connection.getIssuer(), keys != null ? keys : new IssuerKeys(connection));
        }
        return verifier;
    }

    CompletableFuture<Caller> verify(String token, Instant now) {
        try {
            if (token.isEmpty()) {
                throw TokenException.invalid("The request has no bearer token");
            }
            if (token.length() > MAX_TOKEN_LENGTH) {
                throw TokenException.invalid("The token is longer than " + MAX_TOKEN_LENGTH + " characters");
            }
            HashCode digest = Hashing.sha256().hashBytes(token.getBytes(UTF_8));
            Verified known = verified.getIfPresent(digest);
            return known != null
                            && now.isBefore(known.until())
                            && known.issuer().stillHas(known.key())
                    ? completedFuture(unexpired(known.caller(), now))
                    : read(token, digest, now);
        } catch (TokenException e) {
            return CompletableFuture.failedFuture(e);
        } catch (ParseException | RuntimeException e) {
            return CompletableFuture.failedFuture(TokenException.invalid("The token is not a signed JWT"));
        }
    }

    private CompletableFuture<Caller> read(String token, HashCode digest, Instant now) throws ParseException {
        SignedJWT jwt = SignedJWT.parse(token);
        JWTClaimsSet claims = jwt.getJWTClaimsSet();
        IssuerKeys issuer = issuers.get(claims.getIssuer());
        if (issuer == null) {
            throw TokenException.invalid("No connection has the token's iss");
        }
        if (!JWSAlgorithm.Family.SIGNATURE.contains(jwt.getHeader().getAlgorithm())) {
            throw notSignedBy(issuer);
        }
        var type = jwt.getHeader().getType();
        if (type != null && !ACCESS_TOKEN_TYPES.contains(type.getType().toLowerCase(Locale.ROOT))) {
            throw TokenException.invalid("The token's typ is not that of an access token");
        }
        Executor executor = issuer.remote() ? Thread::startVirtualThread : Runnable::run;
        return CompletableFuture.supplyAsync(
                () -> {
                    JWK key = issuer.matching(jwt.getHeader()).stream()
                            .filter(candidate -> SIGNATURES.validate(jwt, candidate))
                            .findFirst()
                            .orElseThrow(() -> notSignedBy(issuer));
                    Caller caller = Claims.callerOf(claims, issuer.connection(), now);
                    verified.put(digest, new Verified(caller, issuer, key, now.plus(REMEMBER), token.length()));
                    return unexpired(caller, now);
                },
                executor);
    }

    static Caller unexpired(Caller caller, Instant now) {
        if (!now.isBefore(caller.expires())) {
            throw TokenException.invalid("The token expired at " + caller.expires());
        }
        return caller;
    }

    private static TokenException notSignedBy(IssuerKeys issuer) {
        return TokenException.invalid("The token is not signed by a key of connection "
                + issuer.connection().getName());
    }
}
