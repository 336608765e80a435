package dev.xokepoint.catalog.issuer;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.xokepoint.proto.catalog.v1.Connection;
import java.time.Instant;
import java.util.Date;

/// Signs the tokens of the built-in connection, in the shape of RFC 9068.
public final class LocalIssuer {
    public static final String CONNECTION = "local";

    /// No URL, so that it stays the same when a port changes.
    public static final String ISSUER = "urn:xokepoint:local";

    private static final String AGENT_CLAIM = "client_id";

    private final RSAKey key;

    public LocalIssuer(RSAKey key) {
        this.key = key;
    }

    public static Connection connection(String jwks) {
        return Connection.newBuilder()
                .setName(CONNECTION)
                .setEnabled(true)
                .setIssuer(ISSUER)
                .setJwksJson(jwks)
                .setSubjectClaim("sub")
                .setAgentClaim(AGENT_CLAIM)
                .build();
    }

    /// Public keys only.
    public String jwks() {
        return new JWKSet(key).toString(true);
    }

    public String sign(String id, String subject, String agent, String audience, Instant issued, Instant expires) {
        var token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .keyID(key.getKeyID())
                        .type(new JOSEObjectType("at+jwt"))
                        .build(),
                new JWTClaimsSet.Builder()
                        .issuer(ISSUER)
                        .subject(subject)
                        .claim(AGENT_CLAIM, agent)
                        .audience(audience)
                        .issueTime(Date.from(issued))
                        .expirationTime(Date.from(expires))
                        .jwtID(id)
                        .build());
        try {
            token.sign(new RSASSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException("The local issuer cannot sign", e);
        }
        return token.serialize();
    }
}
