package dev.xokepoint.tokens;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.nimbusds.jose.Algorithm;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSVerifier;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.SignedJWT;
import io.micronaut.security.token.jwt.signature.jwks.DefaultJwkValidator;
import io.micronaut.security.token.jwt.signature.jwks.JwkValidator;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/// Finds which of an issuer's keys signed a token. Thread-safe, and never blocks.
final class Signatures {
    private static final JwkValidator ANY_KEY = new DefaultJwkValidator();

    /// Short, since only looking a key up keeps an outside issuer's keys fresh.
    private static final Duration AT_HAND = Duration.ofSeconds(1);

    /// The RSA key that signed the last token. Verifying with it costs less than the hand-over to another thread
    /// that a lookup needs.
    private record AtHand(JWK key, @Nullable String id, Algorithm algorithm, JWSVerifier verifier, Instant until) {
        boolean signed(SignedJWT jwt, Instant now) {
            try {
                return now.isBefore(until)
                        && Objects.equals(id, jwt.getHeader().getKeyID())
                        && algorithm.equals(jwt.getHeader().getAlgorithm())
                        && jwt.verify(verifier);
            } catch (JOSEException e) {
                return false;
            }
        }
    }

    private final IssuerKeys keys;
    private volatile @Nullable AtHand atHand;

    Signatures(IssuerKeys keys) {
        this.keys = keys;
    }

    IssuerKeys keys() {
        return keys;
    }

    void requireAsymmetric(SignedJWT jwt) {
        if (!JWSAlgorithm.Family.SIGNATURE.contains(jwt.getHeader().getAlgorithm())) {
            throw notSigned("its alg must be asymmetric, such as RS256 or ES256");
        }
    }

    /// For a token that passed [#requireAsymmetric]. Fails with a [TokenException].
    CompletableFuture<JWK> signer(SignedJWT jwt, Instant now) {
        AtHand last = atHand;
        if (last != null && keys.stillHas(last.key()) && last.signed(jwt, now)) {
            return completedFuture(last.key());
        }
        Executor executor = keys.remote() ? Thread::startVirtualThread : Runnable::run;
        return CompletableFuture.supplyAsync(() -> lookUp(jwt, now), executor);
    }

    private JWK lookUp(SignedJWT jwt, Instant now) {
        var header = jwt.getHeader();
        List<JWK> candidates = keys.matching(header, now);
        JWK key = candidates.stream()
                .filter(candidate -> ANY_KEY.validate(jwt, candidate))
                .findFirst()
                .orElseThrow(
                        () -> notSigned(candidates.isEmpty() ? "none has its kid and alg" : "its signature is wrong"));
        if (key instanceof RSAKey rsa) {
            try {
                atHand = new AtHand(
                        key, header.getKeyID(), header.getAlgorithm(), new RSASSAVerifier(rsa), now.plus(AT_HAND));
            } catch (JOSEException e) {
                throw new IllegalStateException("The key has just verified a token", e);
            }
        }
        return key;
    }

    private TokenException notSigned(String cause) {
        return TokenException.invalid("The token is not signed by a key of connection "
                + keys.connection().getName() + ": " + cause);
    }
}
