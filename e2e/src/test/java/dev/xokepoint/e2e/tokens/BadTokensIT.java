package dev.xokepoint.e2e.tokens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/// Two trusted issuers, and tokens that each differ from a good one in one way.
class BadTokensIT {
    /// In the shapes of Auth0 and GitHub, whose signs mean something to OpenFGA.
    private static final String SUBJECT = "auth0|64f0:ref/main";

    private static final String CLIENT = "acme/web/.github/workflows/triage.yml@refs/heads/main";

    private static Site corp;
    private static Site partner;
    private static CountingServer server;
    private static Instance instance;

    @BeforeAll
    static void start() throws IOException, JOSEException {
        corp = new Site();
        partner = new Site();
        server = new CountingServer(new CountingServer.Tool("echo", "{\"type\":\"object\"}", run -> run.text("ran")));
        instance = Instance.builder().start();
        var admin = new Admin(instance);
        admin.apply("""
                apiVersion: xokepoint/v1
                connections:
                  - {name: corp, issuer: "%1$s", jwksUri: "%1$s/keys"}
                  - {name: partner, issuer: "%2$s", jwksUri: "%2$s/keys"}
                servers:
                  - {name: notes, url: "%3$s"}
                agents:
                  - name: triage
                    clients: {corp: "%4$s", partner: "%4$s"}
                    delegations: [{subject: "corp/%5$s"}, {group: corp/engineering}]
                    grants: [{server: notes, tools: [echo]}]
                """.formatted(corp.url(), partner.url(), server.url(), CLIENT, SUBJECT));
        admin.run("review", "notes", "--approve-all");
    }

    @AfterAll
    static void stop() {
        instance.close();
        server.close();
        corp.close();
        partner.close();
    }

    private static JWTClaimsSet.Builder good() {
        return corp.claims(instance.mcpUrl("notes"), SUBJECT, CLIENT);
    }

    private static Caller.Reply call(String token) {
        return new Caller(instance.mcpUrl("notes"), token).call("echo", "{}");
    }

    private static Output check(String token) {
        return instance.cli("token", "check", token, "--server", "notes");
    }

    @Test
    void theGoodTokenRuns() throws JOSEException {
        long before = server.runs();
        String token = corp.sign(good());

        assertThat(call(token).body()).contains("ran");
        assertThat(server.runs()).isEqualTo(before + 1);
        assertThat(check(token).ok()).contains("corp/" + SUBJECT, "triage");
    }

    static List<Arguments> badTokens() throws JOSEException {
        long now = Instant.now().getEpochSecond();
        var hmac = new SignedJWT(Site.header(JWSAlgorithm.HS256).build(), good().build());
        hmac.sign(new MACSigner(corp.publicKey().toPublicKey().getEncoded()));
        var unknownKey = new RSAKeyGenerator(2048).generate();
        var ownKey = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .keyID("own")
                        .jwk(unknownKey.toPublicJWK())
                        .build(),
                good().build());
        ownKey.sign(new RSASSASigner(unknownKey));
        var grant = Site.header(JWSAlgorithm.RS256).type(new JOSEObjectType("oauth-id-jag+jwt"));
        String gateway = instance.runtime().gatewayUrl();
        return List.of(
                argumentSet("another audience", corp.sign(good().audience(gateway + "/mcp/other")), "aud is not among"),
                argumentSet("no audience", corp.sign(good().claim("aud", null)), "no aud claim"),
                argumentSet("unknown issuer", corp.sign(good().issuer(corp.url() + "/")), "iss, which must be exactly"),
                argumentSet("algorithm none", new PlainJWT(good().build()).serialize(), "its alg is none"),
                argumentSet("HS256 with the public key", hmac.serialize(), "alg must be asymmetric"),
                argumentSet("a key of its own", ownKey.serialize(), "none has its kid and alg"),
                argumentSet("another issuer's key", partner.sign(good()), "its signature is wrong"),
                argumentSet("expired", corp.sign(good().claim("exp", now - 1)), "as its exp says"),
                argumentSet("never expires", corp.sign(good().claim("exp", null)), "no exp claim"),
                argumentSet("not yet valid", corp.sign(good().claim("nbf", now + 600)), "nbf makes it valid from"),
                argumentSet("ID token", corp.sign(good().claim("nonce", "n")), "an ID token"),
                argumentSet("ID-JAG", corp.sign(grant, good()), "typ is not that of an access token"),
                argumentSet("unknown client", corp.sign(good().claim("azp", "triage")), "No agent is triage"),
                argumentSet("group overage", corp.sign(good().claim("hasgroups", true)), "group overage"),
                argumentSet(
                        "in the built-in issuer's name",
                        partner.sign(good().issuer(gateway)
                                .claim("client_id", "triage")
                                .claim("connection", "corp")),
                        "not signed by a key of connection local"));
    }

    @ParameterizedTest(name = "{argumentSetName}")
    @MethodSource("badTokens")
    void aBadTokenRunsNothingAndItsRecordAndCheckSayWhy(String token, String cause) {
        long before = server.runs();

        Caller.Reply reply = call(token);

        assertThat(reply.status()).isEqualTo(401);
        assertThat(reply.headers().firstValue("WWW-Authenticate").orElseThrow()).contains("invalid_token");
        assertThat(reply.body()).doesNotContain(cause);
        assertThat(server.runs()).isEqualTo(before);
        assertThat(new Admin(instance)
                        .explain(reply.referenceCode())
                        .get("detail")
                        .asString())
                .contains(cause);
        Output checked = check(token);
        assertThat(checked.exitCode()).isNotZero();
        assertThat(checked.stdout() + checked.stderr()).contains(cause);
    }

    @Test
    void oneIssuersSubjectIsNeverAnothers() throws JOSEException {
        long before = server.runs();
        String token = partner.sign(
                good().issuer(partner.url()).claim("connection", "corp").claim("groups", List.of("engineering")));

        Caller.Reply reply = call(token);

        assertThat(reply.errorCode()).isEqualTo(-31403);
        assertThat(server.runs()).isEqualTo(before);
        assertThat(new Admin(instance)
                        .explain(reply.referenceCode())
                        .get("reason")
                        .asString())
                .isEqualTo("no_delegation");
        assertThat(check(token).ok()).contains("partner/" + SUBJECT, "partner/engineering");
    }

    /// `plan` contacts no issuer.
    @Test
    void everyRecipeIsAValidConfiguration() throws IOException {
        String manual = Files.readString(Launcher.root().resolve("docs/connections.md"));
        List<String> recipes = Pattern.compile("(?s)```yaml\n(connections:.*?)```")
                .matcher(manual)
                .results()
                .map(block -> block.group(1))
                .toList();

        assertThat(recipes).hasSizeGreaterThanOrEqualTo(6);
        for (String recipe : recipes) {
            var file = Files.writeString(
                    instance.data().resolveSibling("recipe.yaml"), "apiVersion: xokepoint/v1\n" + recipe);
            assertThat(instance.cli("plan", "-f", file.toString()).ok()).contains("connection");
        }
    }
}
