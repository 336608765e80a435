package dev.xokepoint.e2e.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.credentials.Host.Request;
import dev.xokepoint.e2e.credentials.TokenService.Fault;
import dev.xokepoint.e2e.harness.Authority;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Output;
import dev.xokepoint.e2e.rig.AdminApi;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// What servers get from the gateway. Servers, token endpoints, an issuer's keys and a fact are all behind a
/// private certificate authority.
@ExtendWith(LogsOnFailure.class)
class CredentialsIT {
    private static final List<String> KINDS = List.of("plain", "bearer", "header", "client", "exchange", "sts", "jwt");
    private static final List<String> SECRETS = List.of("bearer", "header", "client", "exchange", "sts", "brief");
    private static final String TOKEN_TYPE = "urn:ietf:params:oauth:token-type:";

    private static Site site;
    private static Tools tools;
    private static TokenService tokens;
    private static Host servers;
    private static Host idp;
    private static Host stranger;
    private static Instance instance;
    private static Admin admin;
    private static String policy;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        var authority = Authority.create(folder, "company", "dns:localhost");
        site = new Site();
        tools = new Tools();
        tokens = new TokenService(
                JWKSet.load(URI.create(site.url() + "/keys").toURL()).toString());
        servers = new Host(authority, tools);
        idp = new Host(authority, tokens);
        stranger = new Host(Authority.create(folder, "stranger", "dns:localhost"), tools);
        instance = Instance.builder()
                .environment("XOKEPOINT_CA_FILE", authority.pem().toString())
                .start();
        admin = new Admin(instance);
        for (String name : SECRETS) {
            Path file = Files.writeString(folder.resolve(name), TokenService.secretOf(name));
            admin.run("secret", "set", name, "--file", file.toString());
        }
        Map<String, String> auths = new LinkedHashMap<>();
        auths.put("plain", "enabled: true");
        auths.put("bearer", "auth: {bearerSecret: bearer}");
        auths.put("header", "auth: {header: X-Key, secret: header}");
        auths.put(
                "client", client("clientCredentials", "client", "scopes: [a, b], audience: api, resource: 'urn:api'"));
        auths.put("brief", client("clientCredentials", "brief", "scopes: []"));
        auths.put("exchange", client("tokenExchange", "exchange", "audience: api, connection: corp"));
        auths.put("sts", client("tokenExchange", "sts", "scopes: []"));
        auths.put("jwt", "auth: {gatewayJwt: {}}");
        policy = policy(auths);
        admin.apply(policy);
        auths.keySet().forEach(server -> admin.run("review", server, "--approve-all"));
    }

    private static String client(String kind, String server, String more) {
        return "auth: {%s: {tokenUrl: '%s/%s', clientId: gateway, secret: %3$s, %s}}"
                .formatted(kind, idp.url(), server, more);
    }

    private static String policy(Map<String, String> auths) {
        List<String> entries = new ArrayList<>();
        List<String> grants = new ArrayList<>();
        auths.forEach((name, auth) -> {
            entries.add("{name: %s, url: '%s/%1$s', %s}".formatted(name, servers.url(), auth));
            grants.add(
                    "{server: %s, tools: [run], conditions: [{name: open, require: facts.door.open}]}".formatted(name));
        });
        return """
                apiVersion: xokepoint/v1
                connections:
                  - {name: corp, issuer: "%1$s", jwksUri: "%1$s/keys"}
                  - {name: partner, issuer: "%2$s", jwksUri: "%2$s/keys"}
                facts: [{name: door, url: "%1$s/fact"}]
                servers: %3$s
                agents:
                  - name: triage
                    clients: {corp: triage-bot, partner: triage-bot}
                    delegations: &all [{subject: corp/ann}, {subject: corp/bob}, {subject: partner/ann}, {subject: local/ann}]
                    grants: %4$s
                  - {name: writer, clients: {corp: writer-bot}, delegations: *all, grants: %4$s}
                """.formatted(idp.url(), site.url(), entries, grants);
    }

    @AfterAll
    static void stop() {
        instance.close();
        Stream.of(servers, idp, stranger).forEach(Host::close);
        site.close();
    }

    /// With a token that no test has used.
    private static Caller corp(String subject, String agent, String server) throws Exception {
        var claims = Map.of("iss", idp.url(), "jti", UUID.randomUUID().toString());
        return site.caller(instance.mcpUrl(server), subject, agent + "-bot", claims);
    }

    private static Caller partner(String server) throws Exception {
        return site.caller(instance.mcpUrl(server), "ann", "triage-bot", Map.of());
    }

    /// The request by which the server ran it.
    private static Request run(Caller caller) {
        var reply = caller.call("run", "{}");
        assertThat(reply.json().has("result")).as(reply.body()).isTrue();
        String path = caller.url().getPath();
        return servers.got(path.substring("/mcp/".length()), "tools/call").getLast();
    }

    private static Request discovery(String server) {
        return servers.got(server, "tools/list").getFirst();
    }

    private static Map<String, String> formBehind(Request request) {
        return tokens.behind(request.bearer()).form();
    }

    private static JsonNode failure(Caller caller) {
        var reply = caller.call("run", "{}");
        assertThat(reply.status()).isEqualTo(502);
        assertThat(reply.body()).doesNotContain("credential");
        return await().until(
                        () -> admin.explain(reply.referenceCode()),
                        found -> !found.get("outcome").asString().equals("unknown"));
    }

    private static void assertNotSent(Caller caller, String server, String cause) {
        int before = servers.got(server).size();

        JsonNode found = failure(caller);

        assertThat(found.get("outcome").asString()).isEqualTo("not_run");
        assertThat(found.get("outcomeDetail").asString()).contains(cause);
        assertThat(found + instance.logs()).doesNotContain("canary", caller.token());
        assertThat(servers.got(server)).hasSize(before);
    }

    /// As a server would.
    private static JWTClaimsSet verified(String jwt, String audience) throws Exception {
        var processor = new DefaultJWTProcessor<SecurityContext>();
        processor.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(new JOSEObjectType("gateway+jwt")));
        processor.setJWSKeySelector(
                new JWSVerificationKeySelector<>(JWSAlgorithm.RS256, new ImmutableJWKSet<>(publishedKeys())));
        var issuer = new JWTClaimsSet.Builder().issuer(instance.runtime().gatewayUrl());
        processor.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(audience, issuer.build(), Set.of("exp")));
        return processor.process(jwt, null);
    }

    private static JWKSet publishedKeys() throws Exception {
        return JWKSet.load(URI.create(instance.runtime().gatewayUrl() + "/.well-known/server-jwks.json")
                .toURL());
    }

    @Test
    void aStoredSecretGoesWithDiscoveryAndCalls() throws Exception {
        assertThat(List.of(discovery("bearer"), run(corp("ann", "triage", "bearer"))))
                .allMatch(request -> request.bearer().equals(TokenService.secretOf("bearer")));
        assertThat(List.of(discovery("header"), run(corp("ann", "triage", "header"))))
                .allMatch(request -> request.header("X-Key").equals(TokenService.secretOf("header")))
                .allMatch(request -> request.bearer().isEmpty());
        assertThat(run(corp("ann", "triage", "plain")).bearer()).isEmpty();
    }

    @Test
    void anApplyThatIsRefusedSendsNoSecret() throws Exception {
        var api = new AdminApi(URI.create(instance.runtime().adminUrl()), instance.adminToken());
        String moved = policy.replace(servers.url() + "/bearer", servers.url() + "/elsewhere");

        assertThatThrownBy(() -> api.post("apply", Map.of("configuration", moved, "plan", "stale")))
                .hasMessageContaining("Plan again");
        assertThat(servers.got("elsewhere")).isEmpty();
    }

    @Test
    void clientCredentialsGiveOneTokenForAllCallers() throws Exception {
        Request ann = run(corp("ann", "triage", "client"));

        assertThat(run(corp("bob", "writer", "client")).bearer()).isEqualTo(ann.bearer());
        assertThat(formBehind(ann))
                .isEqualTo(formBehind(discovery("client")))
                .containsOnly(
                        entry("grant_type", "client_credentials"),
                        entry("scope", "a b"),
                        entry("audience", "api"),
                        entry("resource", "urn:api"));
    }

    @Test
    void aConnectionsOwnTokensAreExchangedOnceForEachCaller() throws Exception {
        var callers = List.of(
                corp("ann", "triage", "exchange"),
                corp("bob", "triage", "exchange"),
                corp("ann", "writer", "exchange"));
        int before = idp.got("exchange").size();

        var together = callers.stream()
                .flatMap(caller ->
                        Stream.generate(() -> caller.callAsync("run", "{}")).limit(8))
                .toList();

        assertThat(together).allMatch(reply -> reply.join().json().has("result"));
        for (Caller caller : callers) {
            assertThat(formBehind(run(caller)))
                    .containsOnly(
                            entry("grant_type", "urn:ietf:params:oauth:grant-type:token-exchange"),
                            entry("subject_token", caller.token()),
                            entry("subject_token_type", TOKEN_TYPE + "access_token"),
                            entry("audience", "api"));
        }
        assertThat(idp.got("exchange")).hasSize(before + 3);
        assertThat(formBehind(discovery("exchange"))).containsEntry("grant_type", "client_credentials");
    }

    @Test
    void forEveryOtherCallerTheGatewaysJwtIsExchanged() throws Exception {
        assertExchanged(run(partner("exchange")), "partner/ann");
        assertExchanged(run(admin.caller("ann", "triage", "exchange")), "local/ann");
        assertExchanged(run(corp("ann", "triage", "sts")), "corp/ann");
        assertExchanged(discovery("sts"), "xokepoint");
    }

    private static void assertExchanged(Request request, String subject) throws Exception {
        Map<String, String> form = formBehind(request);
        assertThat(form).containsEntry("subject_token_type", TOKEN_TYPE + "jwt");
        // Another test may have dropped the key since.
        var claims = SignedJWT.parse(form.get("subject_token")).getJWTClaimsSet();
        assertThat(claims.getSubject()).isEqualTo(subject);
        assertThat(claims.getIssuer()).isEqualTo(instance.runtime().gatewayUrl());
        assertThat(claims.getAudience()).containsExactly(idp.url() + "/" + request.name());
    }

    @Test
    void theGatewaysJwtNamesTheCallerAndFollowsKeyRotation() throws Exception {
        String audience = servers.url() + "/jwt";
        Caller ann = corp("ann", "triage", "jwt");
        Request first = run(ann);
        JWTClaimsSet claims = verified(first.bearer(), audience);
        JWTClaimsSet discovering = verified(discovery("jwt").bearer(), audience);

        assertThat(claims.getClaims())
                .containsOnlyKeys("iss", "aud", "sub", "act", "client_id", "iat", "exp", "jti")
                .contains(
                        entry("sub", "corp/ann"), entry("act", Map.of("sub", "triage")), entry("client_id", "triage"));
        assertThat(Duration.between(
                        claims.getIssueTime().toInstant(),
                        claims.getExpirationTime().toInstant()))
                .hasMinutes(5);
        assertThat(discovering.getClaims()).containsEntry("sub", "xokepoint").doesNotContainKeys("act", "client_id");
        assertThat(verified(run(corp("ann", "writer", "jwt")).bearer(), audience)
                        .getClaim("client_id"))
                .isEqualTo("writer");
        assertThat(run(ann).bearer()).isEqualTo(first.bearer());
        var replayed = new Caller(ann.url(), first.bearer()).call("run", "{}");
        assertThat(replayed.status()).isEqualTo(401);
        assertThat(admin.explain(replayed.referenceCode()).get("detail").asString())
                .contains("typ");

        admin.run("keys", "rotate");
        Request second = run(ann);

        assertThat(keyOf(second)).isNotEqualTo(keyOf(first));
        assertThat(second.header("Mcp-Session-Id")).isNotEmpty().isEqualTo(first.header("Mcp-Session-Id"));
        assertThat(verified(first.bearer(), audience).getSubject()).isEqualTo("corp/ann");
        assertThat(verified(second.bearer(), audience).getSubject()).isEqualTo("corp/ann");

        admin.run("keys", "rotate", "--drop-old");

        assertThatThrownBy(() -> verified(second.bearer(), audience)).isInstanceOf(BadJOSEException.class);
        assertThat(verified(run(ann).bearer(), audience).getSubject()).isEqualTo("corp/ann");
    }

    private static String keyOf(Request request) throws Exception {
        return SignedJWT.parse(request.bearer()).getHeader().getKeyID();
    }

    @Test
    void aTokenIsRenewedAndNoCallFails() throws Exception {
        Caller ann = corp("ann", "triage", "brief");
        String first = run(ann).bearer();

        await().until(() -> !run(ann).bearer().equals(first));

        assertThat(tokens.behind(run(ann).bearer()).server()).isEqualTo("brief");
    }

    @Test
    void a401DropsTheTokenAndTheCallIsNotSentAgain() throws Exception {
        Caller ann = corp("ann", "triage", "client");
        String revoked = run(ann).bearer();
        tools.revoked.add(revoked);
        int before = servers.got("client", "tools/call").size();

        assertThat(failure(ann).get("outcomeDetail").asString()).contains("401: it refused the gateway's credential");

        assertThat(servers.got("client", "tools/call")).hasSize(before + 1);
        assertThat(run(ann).bearer()).isNotEqualTo(revoked);
    }

    @ParameterizedTest
    @CsvSource({"HANGS_UP, broke off", "REFUSES, 'HTTP 401, invalid_client'", "ECHOES, handed back the token"})
    void whileTheTokenEndpointFailsNothingIsSent(Fault fault, String cause) throws Exception {
        Caller ann = corp("ann", "triage", "exchange");
        tokens.faults.put("exchange", fault);
        try {
            assertNotSent(ann, "exchange", cause);
        } finally {
            tokens.faults.clear();
        }

        assertThat(formBehind(run(ann))).containsEntry("subject_token", ann.token());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bearer | bearerSecret: bearer | bearerSecret: unset | is not set
            client | secret: client       | secret: unset       | is not set
            client | IDP/client           | STRANGER/client     | XOKEPOINT_CA_FILE
            """)
    void withoutACredentialNeitherACallNorDiscoveryIsSent(String server, String was, String now, String cause)
            throws Exception {
        admin.apply(policy.replace(was.replace("IDP", idp.url()), now.replace("STRANGER", stranger.url())));
        try {
            int before = servers.got(server).size();
            assertNotSent(corp("ann", "triage", server), server, cause);
            assertThat(instance.cli("review", server).stderr()).contains("cannot be discovered", cause);
            assertThat(servers.got(server)).hasSize(before);
        } finally {
            admin.apply(policy);
        }
    }

    @Test
    void aCertificateOfAnotherAuthorityOrForAnotherNameIsRefused() {
        Output untrusted = instance.cli("server", "add", "untrusted", stranger.url() + "/untrusted");
        Output misnamed = instance.cli(
                "server", "add", "misnamed", servers.url().replace("localhost", "127.0.0.1") + "/misnamed");

        assertThat(untrusted.stderr()).contains("not from a trusted authority", "XOKEPOINT_CA_FILE");
        assertThat(misnamed.stderr()).contains("No subject alternative names matching");
        assertThat(stranger.got("untrusted")).isEmpty();
        assertThat(servers.got("misnamed")).isEmpty();
    }

    @Test
    void noServerGetsACallersTokenOrAnotherServersSecret() throws Exception {
        List<String> signatures = new ArrayList<>();
        for (String server : KINDS) {
            for (Caller caller :
                    List.of(corp("bob", "writer", server), partner(server), admin.caller("ann", "triage", server))) {
                signatures.add(caller.token().substring(caller.token().lastIndexOf('.')));
                assertThat(caller.post("""
                        {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",
                         "capabilities":{},"clientInfo":{"name":"test","version":"1"}}}""", "X-Key", caller.token()).join().status())
                        .isEqualTo(200);
                run(caller);
            }
        }

        for (String server : KINDS) {
            for (Request request : servers.got(server)) {
                String allowed =
                        server.equals("bearer") || server.equals("header") ? TokenService.secretOf(server) : "";
                assertThat(request.whole().replace(allowed, ""))
                        .doesNotContain("canary")
                        .doesNotContain(signatures);
                switch (server) {
                    case "plain", "header" -> assertThat(request.bearer()).isEmpty();
                    case "bearer" -> assertThat(request.bearer()).isEqualTo(allowed);
                    case "jwt" ->
                        assertThat(SignedJWT.parse(request.bearer())
                                        .getJWTClaimsSet()
                                        .getAudience())
                                .containsExactly(servers.url() + "/jwt");
                    default ->
                        assertThat(tokens.behind(request.bearer()).server()).isEqualTo(server);
                }
            }
        }
        assertThat(Stream.of("client", "sts").flatMap(name -> idp.got(name).stream()))
                .isNotEmpty()
                .allSatisfy(request -> assertThat(request.whole()).doesNotContain(signatures));
    }
}
