package dev.xokepoint.mcp.credentials;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import java.util.UUID;

/// Signs the JWT by which the gateway tells a server who calls.
///
/// @param issuer the public URL
/// @param privateJwk empty until the catalog has made one
public record GatewayKey(String issuer, String privateJwk) {
    private static final Duration LIFE = Duration.ofMinutes(5);

    /// No gateway takes a token of this type from an agent, so a server cannot call tools with it.
    private static final JOSEObjectType TYPE = new JOSEObjectType("gateway+jwt");

    private record Opened(JWSHeader header, JWSSigner signer) {}

    private static final LoadingCache<String, Opened> OPENED =
            Caffeine.newBuilder().maximumSize(2).build(GatewayKey::open);

    private static Opened open(String jwk) {
        try {
            RSAKey key = RSAKey.parse(jwk);
            var header = new JWSHeader.Builder(JWSAlgorithm.RS256)
                    .keyID(key.getKeyID())
                    .type(TYPE);
            return new Opened(header.build(), new RSASSASigner(key));
        } catch (ParseException | JOSEException e) {
            throw new NoCredentialException("The catalog has not published a key to sign with.");
        }
    }

    /// It takes about a millisecond, so it is not for an event loop.
    Token sign(Party party, String audience, Instant now) {
        var claims = new JWTClaimsSet.Builder()
                .issuer(issuer)
                .audience(audience)
                .subject(party.subject())
                .jwtID(UUID.randomUUID().toString())
                .issueTime(Date.from(now))
                .expirationTime(Date.from(now.plus(LIFE)));
        if (!party.isDiscovery()) {
            claims.claim("act", Map.of("sub", party.agent())).claim("client_id", party.agent());
        }
        Opened key = OPENED.get(privateJwk);
        var jwt = new SignedJWT(key.header(), claims.build());
        try {
            jwt.sign(key.signer());
        } catch (JOSEException e) {
            throw new NoCredentialException("The gateway's key cannot sign.");
        }
        return new Token(jwt.serialize(), LIFE);
    }

    @Override
    public String toString() {
        return issuer;
    }
}
