package dev.xokepoint.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Executors;

/// A company's web site on loopback: a token issuer, and whatever facts a test puts on it.
public final class Site implements AutoCloseable {
    private final RSAKey key;
    private final RSASSASigner signer;
    private final HttpServer server;

    public Site() throws IOException, JOSEException {
        key = new RSAKeyGenerator(2048).keyID("site").generate();
        signer = new RSASSASigner(key);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        serve("/keys", exchange -> answer(exchange, 200, new JWKSet(key).toString()));
        server.start();
    }

    /// Also the issuer's name. Its keys are at `/keys`.
    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void serve(String prefix, HttpHandler handler) {
        server.createContext(prefix, handler);
    }

    public static void answer(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    /// An agent with a token of this issuer for the server at `url`.
    public Caller caller(URI url, String subject, String client, Map<String, ?> moreClaims) throws JOSEException {
        JWTClaimsSet.Builder claims = claims(url, subject, client);
        moreClaims.forEach(claims::claim);
        return new Caller(url, sign(claims));
    }

    public JWTClaimsSet.Builder claims(URI url, String subject, String client) {
        return new JWTClaimsSet.Builder()
                .issuer(url())
                .subject(subject)
                .audience(url.toString())
                .claim("azp", client)
                .claim("exp", Instant.now().getEpochSecond() + 3600);
    }

    /// Every site gives its key the same id.
    public static JWSHeader.Builder header(JWSAlgorithm algorithm) {
        return new JWSHeader.Builder(algorithm).keyID("site");
    }

    public String sign(JWTClaimsSet.Builder claims) throws JOSEException {
        return sign(header(JWSAlgorithm.RS256), claims);
    }

    public String sign(JWSHeader.Builder header, JWTClaimsSet.Builder claims) throws JOSEException {
        var token = new SignedJWT(header.build(), claims.build());
        token.sign(signer);
        return token.serialize();
    }

    public RSAKey publicKey() {
        return key.toPublicJWK();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
