package dev.xokepoint.tokens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Futures;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.proto.catalog.v1.Installation;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.snapshots.Snapshot;
import java.io.File;
import java.text.ParseException;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// Each file in `providers` has the connection of a recipe, a token in that provider's shape, and cases that change
/// its claims. A null removes one.
class ProvidersTest {
    private final RSAKey key;

    ProvidersTest() throws JOSEException {
        key = new RSAKeyGenerator(2048).keyID("key").generate();
    }

    @TestFactory
    Stream<DynamicTest> tokenShapes() {
        return Stream.of(new File("src/test/resources/providers").listFiles()).flatMap(file -> {
            JsonNode provider = Json.TRUSTED.mapper().readTree(file);
            return provider.get("cases")
                    .valueStream()
                    .map(each -> dynamicTest(
                            file.getName() + ": " + each.get("name").asString(), () -> check(provider, each)));
        });
    }

    private void check(JsonNode provider, JsonNode expected) throws JOSEException, ParseException {
        Gate gate = gate(provider.get("connection"));

        String answer = gate.authenticate(token(provider, expected.path("with")), Instant.EPOCH)
                .thenApply(caller -> gate.admit(caller, "a") instanceof Admission.Refused refused
                        ? refused.detail()
                        : caller.subject() + " " + caller.groups())
                .exceptionally(failure -> Futures.cause(failure).getMessage())
                .join();

        if (expected.has("is")) {
            assertThat(answer).isEqualTo(expected.get("is").asString());
        } else {
            assertThat(answer).contains(expected.get("refused").asString());
        }
    }

    private String token(JsonNode provider, JsonNode changes) throws JOSEException, ParseException {
        var header = ((ObjectNode) provider.get("header")).put("alg", "RS256").put("kid", "key");
        var claims = (ObjectNode) provider.get("claims").deepCopy();
        claims.put("exp", 60).set("iss", provider.at("/connection/issuer"));
        changes.forEachEntry(claims::set);
        var token = new JWSObject(
                JWSHeader.parse(header.toString()),
                new Payload(claims.removeNulls().toString()));
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }

    private Gate gate(JsonNode recipe) {
        var connection = Connection.newBuilder()
                .setName("corp")
                .setEnabled(true)
                .setIssuer(recipe.get("issuer").asString())
                .setJwksJson(new JWKSet(key).toString())
                .setSubjectClaim(recipe.path("subject").asString("sub"))
                .setAgentClaim(recipe.path("agent").asString("azp"))
                .setGroupsClaim(recipe.path("groups").asString("groups"));
        recipe.path("audiences").forEach(audience -> connection.addAudiences(audience.asString()));
        var agent = Agent.newBuilder()
                .setName("triage")
                .setEnabled(true)
                .putClients("corp", recipe.get("client").asString());
        var parts = Stream.of(
                Part.newBuilder().setInstallation(Installation.newBuilder().setPublicUrl("https://gw.test")),
                Part.newBuilder().setServer(Server.newBuilder().setName("a").setEnabled(true)),
                Part.newBuilder().setConnection(connection),
                Part.newBuilder().setAgent(agent));
        return new Gate(new Snapshot(parts.map(Part.Builder::build).toList()), null);
    }
}
