package dev.xokepoint.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.proto.catalog.v1.Installation;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.snapshots.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class GateTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static RSAKey key;
    private static RSAKey otherKey;

    @BeforeAll
    static void makeKeys() throws JOSEException {
        key = new RSAKeyGenerator(2048).keyID("k").generate();
        otherKey = new RSAKeyGenerator(2048).keyID("k").generate();
    }

    private static Gate gate(RSAKey trusted, Gate previous) {
        return gate(trusted, previous, corp());
    }

    private static Connection.Builder corp() {
        return Connection.newBuilder()
                .setName("corp")
                .setEnabled(true)
                .setIssuer("https://corp.test")
                .setJwksJson(new JWKSet(otherKey).toString())
                .addAudiences("api://corp")
                .setSubjectClaim("oid")
                .setAgentClaim("cid");
    }

    private static Gate gate(RSAKey trusted, Gate previous, Connection.Builder outside) {
        var parts = Stream.of(
                Part.newBuilder().setInstallation(Installation.newBuilder().setPublicUrl("https://gw.test")),
                Part.newBuilder()
                        .setConnection(Connection.newBuilder()
                                .setName("local")
                                .setEnabled(true)
                                .setIssuer("issuer")
                                .setJwksJson(new JWKSet(trusted).toString())
                                .setSubjectClaim("sub")
                                .setAgentClaim("azp")
                                .setGroupsClaim("groups")),
                Part.newBuilder().setConnection(outside),
                Part.newBuilder().setServer(Server.newBuilder().setName("a").setEnabled(true)),
                Part.newBuilder().setServer(Server.newBuilder().setName("off")),
                Part.newBuilder()
                        .setAgent(Agent.newBuilder()
                                .setName("bot")
                                .setEnabled(true)
                                .putClients("corp", "corp-bot")),
                Part.newBuilder().setAgent(Agent.newBuilder().setName("idle")));
        return new Gate(new Snapshot(parts.map(Part.Builder::build).toList()), previous);
    }

    private static JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder()
                .issuer("issuer")
                .subject("ann")
                .audience("https://gw.test/mcp/a")
                .claim("azp", "bot")
                .claim("exp", NOW.getEpochSecond() + 60);
    }

    private static JWTClaimsSet.Builder signedInAtCorp() {
        return claims().claim("connection", "corp").claim("connection_iss", "https://corp.test");
    }

    private static String sign(JWTClaimsSet.Builder claims) throws JOSEException {
        return sign(claims, JWSAlgorithm.RS256, new RSASSASigner(key));
    }

    private static String sign(JWTClaimsSet.Builder claims, JWSAlgorithm algorithm, JWSSigner signer)
            throws JOSEException {
        var jwt = new SignedJWT(new JWSHeader.Builder(algorithm).keyID("k").build(), claims.build());
        jwt.sign(signer);
        return jwt.serialize();
    }

    static List<Arguments> badTokens() throws JOSEException {
        var publicKeyAsSecret = new MACSigner(key.toPublicJWK().toJSONString().getBytes(UTF_8));
        return List.of(
                Arguments.of("no bearer", ""),
                Arguments.of("not a signed JWT", "a.b.c"),
                Arguments.of("not a signed JWT", new PlainJWT(claims().build()).serialize()),
                Arguments.of("not signed by", sign(claims(), JWSAlgorithm.RS256, new RSASSASigner(otherKey))),
                Arguments.of("not signed by", sign(claims(), JWSAlgorithm.HS256, publicKeyAsSecret)),
                Arguments.of("iss", sign(claims().issuer("issuer/"))),
                Arguments.of("iss", sign(claims().issuer(null))),
                Arguments.of("no exp", sign(claims().claim("exp", null))),
                Arguments.of("no aud", sign(claims().claim("aud", null))),
                Arguments.of("no sub", sign(claims().subject(""))),
                Arguments.of("no azp", sign(claims().claim("azp", List.of("bot")))),
                Arguments.of("malformed", sign(claims().claim("authorization_details", "all"))),
                Arguments.of(
                        "malformed",
                        sign(claims().claim("authorization_details", null).serializeNullClaims(true))),
                Arguments.of(
                        "malformed",
                        sign(claims().claim("authorization_details", List.of(Map.of("type", "mcp_tool"))))),
                Arguments.of("no connection has that name", sign(claims().claim("connection", "gone"))),
                Arguments.of("no connection has that name", sign(claims().claim("connection", List.of("corp")))),
                Arguments.of("not signed by a key of connection corp", sign(claims().issuer("https://corp.test"))),
                Arguments.of("nbf", sign(claims().claim("nbf", NOW.getEpochSecond() + 600))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badTokens")
    void aBadTokenIsRefusedWithItsCause(String cause, String token) {
        assertThatThrownBy(() -> gate(key, null).authenticate(token, NOW).join())
                .hasCauseInstanceOf(TokenException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aRememberedTokenEndsWithItsExpiryAndWithItsKey() throws Exception {
        Gate gate = gate(key, null);
        String token = sign(claims());

        assertThat(gate.authenticate(token, NOW).join().subject()).isEqualTo("local/ann");
        assertThatThrownBy(() -> gate.authenticate(token, NOW.plusSeconds(60)).join())
                .hasMessageContaining("expired");
        assertThatThrownBy(() -> gate(otherKey, gate).authenticate(token, NOW).join())
                .hasMessageContaining("not signed by");
    }

    private static String admit(Gate gate, String token) {
        Caller caller = gate.authenticate(token, NOW).join();
        return gate.admit(caller, "a") instanceof Admission.Refused refused
                ? refused.detail()
                : caller.subject() + " " + caller.groups() + " at "
                        + caller.connection().getName();
    }

    @Test
    void theBuiltInIssuerJudgesAgentAndAudienceForASubjectOfAnotherConnection() throws Exception {
        Gate gate = gate(key, null);

        assertThat(admit(gate, sign(signedInAtCorp().claim("groups", List.of("ops")))))
                .isEqualTo("corp/ann [corp/ops] at corp");
        assertThat(admit(gate, sign(signedInAtCorp().claim("azp", "corp-bot"))))
                .startsWith("No agent is corp-bot at connection local");
        assertThat(admit(gate, sign(signedInAtCorp().audience("api://corp"))))
                .isEqualTo("The token's aud is not among [https://gw.test/mcp/a]");
    }

    @Test
    void aRememberedTokenEndsWithItsSubjectsConnection() throws Exception {
        Gate gate = gate(key, null);
        String token = sign(signedInAtCorp());
        assertThat(admit(gate, token)).isEqualTo("corp/ann [] at corp");

        assertThat(admit(gate(key, gate, corp().setEnabled(false)), token)).isEqualTo("Connection corp is disabled");
        assertThatThrownBy(() -> admit(gate(key, gate, corp().setName("renamed")), token))
                .hasMessageContaining("connection claim is corp");
        assertThatThrownBy(() -> admit(gate(key, gate, corp().setIssuer("https://other.test")), token))
                .hasMessageContaining("another issuer than connection corp has now");
    }

    @Test
    void anOutsideIssuerNamesOnlyItsOwnSubjects() throws Exception {
        var claims = claims().issuer("https://corp.test")
                .audience("api://corp")
                .claim("oid", "local/admin")
                .claim("cid", "corp-bot")
                .claim("connection", "local");

        assertThat(admit(gate(key, null), sign(claims, JWSAlgorithm.RS256, new RSASSASigner(otherKey))))
                .isEqualTo("corp/local/admin [] at corp");
    }

    @ParameterizedTest
    @CsvSource({
        "bot, a, a, REASON_UNSPECIFIED",
        "bot, off, a, REASON_INVALID_TOKEN",
        "stranger, a, a, REASON_UNKNOWN_AGENT",
        "idle, a, a, REASON_AGENT_DISABLED",
        "bot, a, nowhere, REASON_UNKNOWN_SERVER",
        "bot, off, off, REASON_SERVER_DISABLED"
    })
    void admission(String agent, String audience, String server, Reason expected) throws Exception {
        Gate gate = gate(key, null);
        String token = sign(claims().claim("azp", agent).audience("https://gw.test/mcp/" + audience));

        Admission admission = gate.admit(gate.authenticate(token, NOW).join(), server);

        assertThat(admission instanceof Admission.Refused refused ? refused.reason() : Reason.REASON_UNSPECIFIED)
                .isEqualTo(expected);
    }
}
