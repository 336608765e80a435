package dev.xokepoint.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Words;
import dev.xokepoint.proto.catalog.v1.Connection;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OutsideIssuerTest {
    private static final String METADATA = "/realm/.well-known/openid-configuration";

    private final Map<String, String> pages = new ConcurrentHashMap<>();
    private final AtomicInteger keyFetches = new AtomicInteger();
    private HttpServer site;
    private String issuer;
    private Instant now = Instant.EPOCH;
    private TokenVerifier verifier;

    @BeforeEach
    void start() throws IOException {
        site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            keyFetches.addAndGet(path.endsWith("/keys") ? 1 : 0);
            exchange.sendResponseHeaders(pages.containsKey(path) ? 200 : 404, 0);
            exchange.getResponseBody().write(pages.getOrDefault(path, "").getBytes(UTF_8));
            exchange.close();
        });
        site.start();
        issuer = "http://127.0.0.1:" + site.getAddress().getPort() + "/realm/";
        pages.put(METADATA, "{\"issuer\":\"%s\",\"jwks_uri\":\"%skeys\"}".formatted(issuer, issuer));
        var corp = Connection.newBuilder()
                .setName("corp")
                .setIssuer(issuer)
                .setSubjectClaim("sub")
                .setAgentClaim("act.sub")
                .setGroupsClaim("https://corp.test/groups");
        verifier = TokenVerifier.of(List.of(corp.build()), null);
    }

    @AfterEach
    void stop() {
        site.stop(0);
    }

    private ECKey publish(String id) throws JOSEException {
        ECKey key = new ECKeyGenerator(Curve.P_256).keyID(id).generate();
        pages.put("/realm/keys", new JWKSet(key).toString());
        return key;
    }

    private String token(ECKey key, String keyId) throws JOSEException {
        var jwt = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(keyId).build(),
                new JWTClaimsSet.Builder()
                        .issuer(issuer)
                        .subject("ann")
                        .audience("any")
                        .claim("exp", 86_400)
                        .claim("act", Map.of("sub", "bot"))
                        .claim("https://corp.test/groups", List.of("ops"))
                        .build());
        jwt.sign(new ECDSASigner(key));
        return jwt.serialize();
    }

    private String verify(String token) {
        return verifier.verify(token, now)
                .handle((caller, failure) -> failure == null
                        ? caller.subject() + " " + caller.client() + " " + caller.groups()
                        : Words.of(((TokenException) Futures.cause(failure)).reason()))
                .join();
    }

    @Test
    void aRotationBringsTheNewKeyAndEndsTheOldOnesTokens() throws Exception {
        String old = token(publish("old"), "old");
        assertThat(verify(old)).isEqualTo("corp/ann bot [corp/ops]");

        assertThat(verify(token(publish("new"), "new"))).isEqualTo("corp/ann bot [corp/ops]");
        assertThat(verify(old)).isEqualTo("invalid_token");
    }

    @Test
    void aWithdrawnKeyEndsWithinMinutesThoughNoTokenNamesANewOne() throws Exception {
        String token = token(publish("old"), "old");
        assertThat(verify(token)).startsWith("corp/ann");
        publish("new");

        now = now.plus(Duration.ofMinutes(4));
        assertThat(verify(token)).startsWith("corp/ann");
        assertThat(keyFetches).hasValue(1);
        now = now.plus(Duration.ofMinutes(2));
        assertThat(verify(token)).isEqualTo("invalid_token");
    }

    @Test
    void keysOutlastAnOutageOfTheIssuerByAnHour() throws Exception {
        String token = token(publish("key"), "key");
        assertThat(verify(token)).startsWith("corp/ann");
        pages.clear();

        now = now.plus(Duration.ofMinutes(59));
        assertThat(verify(token)).startsWith("corp/ann");
        now = now.plus(Duration.ofMinutes(6));
        assertThat(verify(token)).isEqualTo("keys_unavailable");
    }

    @Test
    void metadataIsAlsoFoundWhereRfc8414PutsIt() throws Exception {
        pages.put("/.well-known/oauth-authorization-server/realm", pages.remove(METADATA));

        assertThat(verify(token(publish("key"), "key"))).startsWith("corp/ann");
    }

    @Test
    void madeUpKeyIdsDoNotFloodTheIssuer() throws Exception {
        ECKey key = publish("real");
        for (int i = 0; i < 40; i++) {
            assertThat(verify(token(key, "made-up-" + i))).isEqualTo("invalid_token");
        }
        assertThat(keyFetches.get()).isEqualTo(2);

        now = now.plusSeconds(6);
        assertThat(verify(token(publish("new"), "new"))).startsWith("corp/ann");
    }

    @Test
    void keysThatCannotBeHadBlockRatherThanRefuse() throws Exception {
        String token = token(publish("key"), "key");
        pages.put(METADATA, pages.get(METADATA).replaceFirst("realm/", "other/"));

        for (int i = 0; i < 4; i++) {
            assertThat(verify(token)).isEqualTo("keys_unavailable");
        }
    }
}
