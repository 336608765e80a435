package dev.xokepoint.e2e.keycloak;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.clients.Toolchain;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// The three ways from a real Keycloak to a tool's result. The realm follows the recipe in `docs/connections.md`.
class KeycloakIT {
    private static final String ALICE = "corp/alice-id";

    private static Keycloak keycloak;
    private static CountingServer server;
    private static Instance instance;
    private static Admin admin;
    private static ECKey agentKey;
    private static String policy;

    @BeforeAll
    static void start() throws IOException, JOSEException {
        keycloak = new Keycloak();
        server = new CountingServer(new CountingServer.Tool("echo", "{\"type\":\"object\"}", run -> run.text("ran")));
        agentKey = new ECKeyGenerator(Curve.P_256).generate();
        instance = Instance.builder().start();
        admin = new Admin(instance);
        admin.run("secret", "set", "sign-in", "-f", file("xokepoint-secret"));
        admin.run("server", "add", "notes", server.url());
        admin.run("review", "notes", "--approve-all");
        policy = """
                apiVersion: xokepoint/v1
                connections:
                  - name: corp
                    issuer: %s
                    audiences: [api://xokepoint]
                    signIn: {clientId: xokepoint, secret: sign-in}
                servers:
                  - {name: notes, url: "%s"}
                agents:
                  - name: assistant
                    consent: [{group: corp/engineering}]
                    oauth: {dynamicRedirectUris: ["http://127.0.0.1/callback"]}
                    grants: [{server: notes, tools: [echo]}]
                  - name: triage
                    clients: {corp: triage-bot}
                    oauth: {publicKeys: ['%s']}
                    delegations: [{group: corp/engineering}]
                    grants: [{server: notes, tools: [echo]}]
                """.formatted(keycloak.issuer(), server.url(), agentKey.toPublicJWK());
        admin.apply(policy);
        // A cold Keycloak on a busy machine can answer more slowly than the gateway waits for keys.
        keycloak.warmUp();
    }

    @AfterAll
    static void stop() throws IOException {
        keycloak.close();
        server.close();
        instance.close();
    }

    @Test
    void aPersonSignsInConsentsWorksRefreshesAndWithdraws() {
        String chromium = Toolchain.chromium();
        long before = server.runs();

        JsonNode seen = client(Map.of(), "signing-in", chromium, "alice", Keycloak.PASSWORD);

        assertThat(seen.get("consent").asString()).contains("assistant", "notes", "echo", ALICE);
        assertRan(seen.get("first"), "assistant");
        assertRan(seen.get("refreshed"), "assistant");
        assertThat(seen.at("/refreshed/tokens/refresh_token")).isNotEqualTo(seen.at("/first/tokens/refresh_token"));
        assertThat(seen.get("callAfterWithdrawal").asString()).isEqualTo("-31403");
        assertThat(seen.get("refreshAfterWithdrawal").asString()).isEqualTo("invalid_grant");
        assertThat(server.runs()).isEqualTo(before + 2);
    }

    @Test
    void aHeadlessAgentExchangesAKeycloakTokenWithItsKey() throws IOException {
        long before = server.runs();
        Instant start = Instant.now();
        String subjectToken = keycloak.tokens("triage-bot").get("access_token").asString();

        JsonNode seen = client(
                Map.of("SUBJECT_TOKEN", subjectToken, "PRIVATE_JWK", agentKey.toJSONString()), "exchanging", "triage");

        assertRan(seen, "triage");
        assertThat(server.runs()).isEqualTo(before + 1);

        // The agent's id and the audience at Keycloak bear on Keycloak's own token, and not on the exchanged one.
        assertThat(call(subjectToken).status()).isEqualTo(200);
        assertThat(replay(policy, start)).isEmpty();
        assertThat(replay(policy.replace("corp: triage-bot", "corp: renamed"), start))
                .containsExactly("DENY");
        assertThat(replay(policy.replace("api://xokepoint", "api://other"), start))
                .containsExactly("UNKNOWN");
        assertThat(replay(policy.replace("audiences:", "enabled: false\n    audiences:"), start))
                .containsExactly("DENY", "DENY");
    }

    @Test
    void keycloaksOwnTokenRunsATool() throws IOException {
        long before = server.runs();
        String token = keycloak.tokens("triage-bot").get("access_token").asString();

        assertThat(call(token).json().at("/result/content/0/text").asString()).isEqualTo("ran");
        assertThat(server.runs()).isEqualTo(before + 1);
        assertNames(token, "triage", keycloak.issuer());
    }

    @ParameterizedTest
    @CsvSource({
        "triage-bot, id_token, typ claim is ID",
        "triage-bot, refresh_token, alg must be asymmetric",
        "no-audience, access_token, api://xokepoint"
    })
    void keycloaksOtherTokensRunNothing(String client, String kind, String cause) throws IOException {
        long before = server.runs();
        String token = keycloak.tokens(client).get(kind).asString();

        assertThat(call(token).status()).isEqualTo(401);
        assertThat(server.runs()).isEqualTo(before);
        assertThat(instance.cli("token", "check", token).stderr()).contains(cause);
    }

    /// The verdicts that a draft would change.
    private static List<String> replay(String draft, Instant since) throws IOException {
        return instance.cli("replay", "-f", file(draft), "--since", since.toString(), "--json").jsonLines().stream()
                .map(call -> call.get("draftVerdict").asString())
                .toList();
    }

    private static void assertRan(JsonNode step, String agent) {
        assertThat(step.at("/result/content/0/text").asString()).isEqualTo("ran");
        assertNames(
                step.at("/tokens/access_token").asString(),
                agent,
                instance.runtime().gatewayUrl());
    }

    private static void assertNames(String token, String agent, String issuer) {
        JsonNode checked = instance.cli("token", "check", token, "--json").json();
        assertThat(List.of("/identity/subject", "/identity/groups/0", "/identity/agent", "/claims/iss"))
                .map(path -> checked.at(path).asString())
                .containsExactly(ALICE, "corp/engineering", agent, issuer);
    }

    private static Caller.Reply call(String token) {
        return new Caller(instance.mcpUrl("notes"), token).call("echo", "{}");
    }

    private static JsonNode client(Map<String, String> environment, String script, String... arguments) {
        ProcessBuilder client = Toolchain.NODE.command("node", "target/" + script + ".js");
        client.command().addAll(List.of(arguments));
        client.environment().putAll(environment);
        client.environment().put("MCP_URL", instance.mcpUrl("notes").toString());
        return Output.of(client).json();
    }

    private static String file(String content) throws IOException {
        return Files.writeString(instance.data().resolveSibling("given"), content)
                .toString();
    }
}
