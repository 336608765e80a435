package dev.xokepoint.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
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

    private record Verified(Caller caller, IssuerKeys issuer, JWK key, Instant until, int length) {}

    private final Map<String, IssuerKeys> issuers = new HashMap<>();
    private final Map<String, Connection> byName = new HashMap<>();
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
            verifier.byName.put(connection.getName(), connection);
        }
        return verifier;
    }

    IssuerKeys keysOf(Connection connection) {
        return requireNonNull(issuers.get(connection.getIssuer()));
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
            return CompletableFuture.failedFuture(TokenException.invalid(
                    "The token is not a signed JWT: it is opaque, encrypted or malformed, or its alg is none"));
        }
    }

    private CompletableFuture<Caller> read(String token, HashCode digest, Instant now) throws ParseException {
        SignedJWT jwt = SignedJWT.parse(token);
        JWTClaimsSet claims = jwt.getJWTClaimsSet();
        IssuerKeys issuer = issuers.get(claims.getIssuer());
        if (issuer == null) {
            throw TokenException.invalid("No connection has the token's iss, which must be exactly one of "
                    + new TreeSet<>(issuers.keySet()));
        }
        if (!JWSAlgorithm.Family.SIGNATURE.contains(jwt.getHeader().getAlgorithm())) {
            throw notSignedBy(issuer, "its alg must be asymmetric, such as RS256 or ES256");
        }
        TokenKind.requireAccessToken(jwt.getHeader(), claims.getClaims());
        Executor executor = issuer.remote() ? Thread::startVirtualThread : Runnable::run;
        return CompletableFuture.supplyAsync(
                () -> {
                    List<JWK> candidates = issuer.matching(jwt.getHeader(), now);
                    JWK key = candidates.stream()
                            .filter(candidate -> SIGNATURES.validate(jwt, candidate))
                            .findFirst()
                            .orElseThrow(() -> notSignedBy(
                                    issuer,
                                    candidates.isEmpty() ? "none has its kid and alg" : "its signature is wrong"));
                    Caller caller = Claims.callerOf(claims, issuer.connection(), byName, now);
                    verified.put(digest, new Verified(caller, issuer, key, now.plus(REMEMBER), token.length()));
                    return unexpired(caller, now);
                },
                executor);
    }

    static Caller unexpired(Caller caller, Instant now) {
        if (!now.isBefore(caller.expires())) {
            throw TokenException.invalid("The token expired at " + caller.expires() + ", as its exp says");
        }
        return caller;
    }

    private static TokenException notSignedBy(IssuerKeys issuer, String cause) {
        return TokenException.invalid("The token is not signed by a key of connection "
                + issuer.connection().getName() + ": " + cause);
    }
}
