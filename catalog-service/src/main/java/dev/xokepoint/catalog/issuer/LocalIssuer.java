package dev.xokepoint.catalog.issuer;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.UNAVAILABLE;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Item.SigningKey.Purpose;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.tokens.Claims;
import java.time.Instant;
import java.util.Date;
import java.util.List;

/// Signs the tokens of the built-in connection, in the shape of RFC 9068. Its `iss` is the public URL.
public final class LocalIssuer {
    public static final String CONNECTION = "local";

    private static final String AGENT_CLAIM = "client_id";
    private static final String GROUPS_CLAIM = "groups";

    /// What one state of the catalog signs with. It can be used after that state is let go.
    public record Signer(String issuer, Item.SigningKey key) {
        public static Signer of(Items items) {
            Item.Installation self = items.installation();
            List<Item.SigningKey> keys = SigningKeys.of(items, Purpose.TOKENS);
            if (self == null || keys.isEmpty()) {
                throw UNAVAILABLE.because(
                        "The catalog has not published a policy yet, because OpenFGA is unavailable.");
            }
            return new Signer(self.publicUrl(), keys.getFirst());
        }
    }

    private final LoadingCache<Item.SigningKey, RSAKey> opened;

    public LocalIssuer(SigningKeys keys) {
        opened = CacheBuilder.newBuilder().maximumSize(2).build(CacheLoader.from(keys::open));
    }

    public static Connection connection(Items items, Item.Installation self) {
        return Connection.newBuilder()
                .setName(CONNECTION)
                .setEnabled(true)
                .setIssuer(self.publicUrl())
                .setJwksJson(SigningKeys.jwks(items, Purpose.TOKENS))
                .setSubjectClaim("sub")
                .setAgentClaim(AGENT_CLAIM)
                .setGroupsClaim(GROUPS_CLAIM)
                .build();
    }

    /// A token's claims, to which a caller may add. `subject` and each of `groups` is `connection/id`, at one
    /// connection.
    public static JWTClaimsSet.Builder claims(
            String id,
            String subject,
            List<String> groups,
            String agent,
            String audience,
            Instant issued,
            Instant expires) {
        int slash = subject.indexOf('/');
        String connection = subject.substring(0, slash);
        return new JWTClaimsSet.Builder()
                .jwtID(id)
                .subject(subject.substring(slash + 1))
                .claim(Claims.CONNECTION, connection.equals(CONNECTION) ? null : connection)
                .claim(
                        GROUPS_CLAIM,
                        groups.isEmpty()
                                ? null
                                : groups.stream()
                                        .map(group -> group.substring(slash + 1))
                                        .toList())
                .claim(AGENT_CLAIM, agent)
                .audience(audience)
                .issueTime(Date.from(issued))
                .expirationTime(Date.from(expires));
    }

    public String sign(Signer signer, JWTClaimsSet.Builder claims) {
        var token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .keyID(signer.key().id())
                        .type(new JOSEObjectType("at+jwt"))
                        .build(),
                claims.issuer(signer.issuer()).build());
        try {
            token.sign(new RSASSASigner(opened.getUnchecked(signer.key())));
        } catch (JOSEException e) {
            throw new IllegalStateException("The local issuer cannot sign", e);
        }
        return token.serialize();
    }
}
