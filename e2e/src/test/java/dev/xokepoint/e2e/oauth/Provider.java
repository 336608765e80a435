package dev.xokepoint.e2e.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.sun.net.httpserver.HttpExchange;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Credentials;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/// A small OpenID provider on loopback. It shows no page: whoever [#signsIn] last named is signed in at once.
public final class Provider implements AutoCloseable {
    public static final String CLIENT = "xokepoint";
    public static final String SECRET = "canary-client-secret";

    private record Issued(String idToken, String challenge, String redirectUri) {}

    private final Site site = new Site();
    private final RSAKey key = new RSAKeyGenerator(2048).keyID("provider").generate();
    private final Map<String, Issued> codes = new ConcurrentHashMap<>();
    private volatile Function<String, String> idTokenByNonce = _ -> "";

    public Provider() throws IOException, JOSEException {
        serveJson(
                "/.well-known/openid-configuration",
                Map.of(
                        "issuer", issuer(),
                        "authorization_endpoint", issuer() + "authorize",
                        "token_endpoint", issuer() + "token",
                        "jwks_uri", issuer() + "jwks",
                        "authorization_response_iss_parameter_supported", true));
        serveJson("/jwks", new JWKSet(key).toJSONObject());
        site.serve("/authorize", this::authorize);
        site.serve("/token", this::token);
    }

    /// It ends in a slash, as Auth0's does.
    public String issuer() {
        return site.url() + "/";
    }

    public Site site() {
        return site;
    }

    public void serveJson(String path, Object json) {
        site.serve(
                path,
                exchange -> Site.answer(exchange, 200, Json.TRUSTED.mapper().writeValueAsString(json)));
    }

    public void signsIn(String subject, String... groups) {
        signsIn(subject, List.of(groups), this::sign);
    }

    /// `signer` makes the ID token of good claims.
    public void signsIn(String subject, List<String> groups, Function<JWTClaimsSet.Builder, String> signer) {
        idTokenByNonce = nonce -> signer.apply(claims(subject, CLIENT, CLIENT)
                .claim("groups", groups)
                .claim("email", subject + "@example.com")
                .claim("nonce", nonce));
    }

    /// They last five minutes.
    public JWTClaimsSet.Builder claims(String subject, String client, String audience) {
        long now = Instant.now().getEpochSecond();
        return new JWTClaimsSet.Builder()
                .issuer(issuer())
                .subject(subject)
                .audience(audience)
                .claim("azp", client)
                .claim("iat", now)
                .claim("exp", now + 300);
    }

    public String sign(JWTClaimsSet.Builder claims) {
        return sign(key, claims);
    }

    /// With RS256, ES256 or HS256, as the key's type demands.
    public static String sign(JWK key, JWTClaimsSet.Builder claims) {
        var algorithm = switch (key) {
            case RSAKey _ -> JWSAlgorithm.RS256;
            case ECKey _ -> JWSAlgorithm.ES256;
            default -> JWSAlgorithm.HS256;
        };
        var token = new SignedJWT(
                new JWSHeader.Builder(algorithm).keyID(key.getKeyID()).build(), claims.build());
        try {
            token.sign(new DefaultJWSSignerFactory().createJWSSigner(key, algorithm));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }

    private void authorize(HttpExchange exchange) throws IOException {
        Map<String, String> asked = Browser.decode(exchange.getRequestURI().getRawQuery());
        if (!CLIENT.equals(asked.get("client_id"))
                || !Set.of(asked.get("scope").split(" ", -1)).containsAll(Set.of("openid", "groups"))) {
            Site.answer(exchange, 400, "Unknown client, or a scope is missing");
            return;
        }
        String code = Credentials.generate();
        String back = asked.get("redirect_uri");
        codes.put(code, new Issued(idTokenByNonce.apply(asked.get("nonce")), asked.get("code_challenge"), back));
        String answer = Browser.encode(Map.of("code", code, "state", asked.get("state"), "iss", issuer()));
        exchange.getResponseHeaders().set("Location", back + "?" + answer);
        Site.answer(exchange, 302, "");
    }

    private void token(HttpExchange exchange) throws IOException {
        Map<String, String> asked =
                Browser.decode(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        Issued issued = codes.remove(asked.get("code"));
        boolean good = issued != null
                && issued.redirectUri().equals(asked.get("redirect_uri"))
                && App.challengeOf(asked.get("code_verifier")).equals(issued.challenge())
                && new ClientSecretBasic(new ClientID(CLIENT), new Secret(SECRET))
                        .toHTTPAuthorizationHeader()
                        .equals(exchange.getRequestHeaders().getFirst("Authorization"));
        Site.answer(exchange, good ? 200 : 400, good ? "{\"id_token\":\"" + issued.idToken() + "\"}" : "{}");
    }

    @Override
    public void close() {
        site.close();
    }
}
