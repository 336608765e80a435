package dev.xokepoint.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Maps;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.xokepoint.proto.catalog.v1.Connection;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// Verifies tokens against a fixed set of connections, and remembers those that passed.
final class TokenVerifier {
    private static final int MAX_TOKEN_LENGTH = 16_384;
    private static final int MAX_REMEMBERED_BYTES = 16 << 20;

    /// Services that share a JVM share a verifier, so a new token's signature is checked once.
    private static final Cache<Set<Connection>, TokenVerifier> IN_USE =
            Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

    /// Verifying again is what keeps an outside issuer's keys fresh.
    private static final Duration REMEMBER = Duration.ofMinutes(1);

    private record Verified(Caller caller, IssuerKeys issuer, JWK key, Instant until, int length) {}

    private final Map<String, Signatures> issuers = new HashMap<>();
    private final Map<String, Connection> byName = new HashMap<>();
    private final Cache<HashCode, Verified> verified = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_REMEMBERED_BYTES)
            .weigher((HashCode _, Verified token) -> 2 * token.length())
            .build();

    /// `previous` lends its keys for each connection that is unchanged, and its memory if all are.
    static TokenVerifier of(Collection<Connection> connections, @Nullable TokenVerifier previous) {
        Set<Connection> wanted = Set.copyOf(connections);
        if (previous == null) {
            return IN_USE.get(wanted, _ -> new TokenVerifier(wanted, Map.of()));
        }
        Map<Connection, Signatures> known = Maps.uniqueIndex(
                previous.issuers.values(), issuer -> issuer.keys().connection());
        if (known.keySet().equals(wanted)) {
            return previous;
        }
        // A connection that comes back must start afresh.
        IN_USE.invalidate(known.keySet());
        var own = new TokenVerifier(wanted, known);
        // Another, such as that of a replay, may lack the keys that would outlast an issuer's outage.
        var kept = Maps.filterKeys(known, wanted::contains).values();
        return IN_USE.asMap()
                .merge(wanted, own, (other, _) -> other.issuers.values().containsAll(kept) ? other : own);
    }

    private TokenVerifier(Set<Connection> connections, Map<Connection, Signatures> known) {
        for (Connection connection : connections) {
            Signatures kept = known.get(connection);
            issuers.put(connection.getIssuer(), kept != null ? kept : new Signatures(new IssuerKeys(connection)));
            byName.put(connection.getName(), connection);
        }
    }

    IssuerKeys keysOf(Connection connection) {
        return requireNonNull(issuers.get(connection.getIssuer())).keys();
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
        Signatures issuer = issuers.get(claims.getIssuer());
        if (issuer == null) {
            throw TokenException.invalid("No connection has the token's iss, which must be exactly one of "
                    + new TreeSet<>(issuers.keySet()));
        }
        issuer.requireAsymmetric(jwt);
        TokenKind.requireAccessToken(jwt.getHeader(), claims.getClaims());
        return issuer.signer(jwt, now).thenApply(key -> {
            Caller caller = Claims.callerOf(claims, issuer.keys().connection(), byName, now);
            verified.put(digest, new Verified(caller, issuer.keys(), key, now.plus(REMEMBER), token.length()));
            return unexpired(caller, now);
        });
    }

    static Caller unexpired(Caller caller, Instant now) {
        if (!now.isBefore(caller.expires())) {
            throw TokenException.invalid("The token expired at " + caller.expires() + ", as its exp says");
        }
        return caller;
    }
}
