package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.INVALID_CLIENT;
import static dev.xokepoint.catalog.oauth.OAuthException.Code.TEMPORARILY_UNAVAILABLE;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.auth.JWTAuthentication;
import dev.xokepoint.catalog.issuer.PublicKeys;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.oauth.Clients.Client;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.tokens.IssuerKeys;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;

/// Authenticates a client: by `private_key_jwt` (RFC 7523) if it needs a key, else by its id alone.
final class Assertions {
    /// RSA and EC. No key that an agent can list is for anything else.
    static final List<JWSAlgorithm> ALGORITHMS = Stream.concat(
                    JWSAlgorithm.Family.RSA.stream(),
                    Stream.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512))
            .toList();

    private static final Duration MAX_LIFE = Duration.ofMinutes(10);
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

    private final Clients clients;
    private final Urls urls;
    private final Jdbi database;
    private final InstantSource clock;
    private final LoadingCache<String, IssuerKeys> published = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofHours(1))
            .build(url -> new IssuerKeys(Connection.newBuilder().setJwksUri(url).build()));

    Assertions(Clients clients, Urls urls, Jdbi database, InstantSource clock) {
        this.clients = clients;
        this.urls = urls;
        this.database = database;
        this.clock = clock;
    }

    Client authenticate(Form form) {
        String assertion = form.find("client_assertion").orElse(null);
        if (assertion == null) {
            Client client = clients.named(form.find("client_id")
                    .orElseThrow(() -> INVALID_CLIENT.because("Send client_id in the body. No client has a secret.")));
            if (client.needsKey()) {
                throw refused(client, "This client must authenticate with private_key_jwt.");
            }
            return client;
        }
        if (!form.require("client_assertion_type").equals(JWTAuthentication.CLIENT_ASSERTION_TYPE)) {
            throw INVALID_CLIENT.because(
                    "The client_assertion_type must be " + JWTAuthentication.CLIENT_ASSERTION_TYPE + ".");
        }
        try {
            SignedJWT jwt = SignedJWT.parse(assertion);
            JWTClaimsSet claims = jwt.getJWTClaimsSet();
            Client client = clients.named(form.find("client_id").orElse(requireNonNullElse(claims.getSubject(), "")));
            if (!client.needsKey() || !isSigned(jwt, client.oauth())) {
                throw refused(client, "The assertion is not signed by a key of this client.");
            }
            check(claims, client);
            return client;
        } catch (ParseException e) {
            throw INVALID_CLIENT.because("The assertion is not a signed JWT.");
        }
    }

    private boolean isSigned(SignedJWT jwt, Item.OAuth oauth) {
        if (!ALGORITHMS.contains(jwt.getHeader().getAlgorithm())) {
            return false;
        }
        // A key in PEM has no id, so each listed one is tried.
        if (oauth.publicKeys().stream()
                .flatMap(text -> PublicKeys.read(text).stream())
                .anyMatch(key -> verifies(jwt, key))) {
            return true;
        }
        String url = oauth.jwksUri();
        try {
            return url != null
                    && published.get(url).get(new JWKSelector(JWKMatcher.forJWSHeader(jwt.getHeader())), null).stream()
                            .anyMatch(key -> verifies(jwt, key));
        } catch (KeySourceException e) {
            throw TEMPORARILY_UNAVAILABLE.because("The keys at the agent's jwksUri cannot be had.", Words.of(e));
        }
    }

    private static boolean verifies(SignedJWT jwt, JWK key) {
        try {
            return PublicKeys.fault(key).isEmpty()
                    && jwt.verify(new DefaultJWSVerifierFactory()
                            .createJWSVerifier(jwt.getHeader(), ((AsymmetricJWK) key).toPublicKey()));
        } catch (JOSEException ofAnotherType) {
            return false;
        }
    }

    private void check(JWTClaimsSet claims, Client client) {
        if (!client.id().equals(claims.getIssuer()) || !client.id().equals(claims.getSubject())) {
            throw refused(client, "The assertion's iss and sub must both be the client's id.");
        }
        // With a second audience, that one could use it here.
        if (!List.of(List.of(urls.issuer()), List.of(urls.of(Urls.TOKEN))).contains(claims.getAudience())) {
            throw refused(client, "The assertion's aud must be " + urls.issuer() + " or the token endpoint, alone.");
        }
        Instant now = clock.instant();
        Instant expires = claims.getExpirationTime() == null
                ? Instant.MIN
                : claims.getExpirationTime().toInstant();
        if (!now.isBefore(expires) || expires.isAfter(now.plus(MAX_LIFE).plus(CLOCK_SKEW))) {
            throw refused(client, "The assertion's exp must be within the next " + MAX_LIFE.toMinutes() + " minutes.");
        }
        if (claims.getNotBeforeTime() != null
                && claims.getNotBeforeTime().toInstant().isAfter(now.plus(CLOCK_SKEW))) {
            throw refused(client, "The assertion's nbf is in the future.");
        }
        if (claims.getJWTID() == null || !spend(client.agent() + " " + claims.getJWTID(), expires)) {
            throw refused(client, "The assertion needs a jti that has not been used.");
        }
    }

    private boolean spend(String id, Instant expires) {
        return database.withHandle(connection -> connection.execute(
                        "insert into spent_assertion values (?, ?) on conflict do nothing",
                        Credentials.digest(id),
                        expires))
                == 1;
    }

    /// It waits until an instance with a slow clock takes them as expired too.
    void sweep() {
        database.useHandle(connection -> connection.execute(
                "delete from spent_assertion where expires < ?", clock.instant().minus(MAX_LIFE)));
    }

    private static OAuthException refused(Client client, String sentence) {
        return INVALID_CLIENT.because(sentence, "The agent is " + client.agent() + ".");
    }
}
