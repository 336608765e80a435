package dev.xokepoint.e2e.oauth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.xokepoint.cli.Main;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.e2e.oauth.Browser.Page;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The built-in issuer as an authorization server, from a client's first request to what the server ran.
@ExtendWith(LogsOnFailure.class)
class SignInIT {
    private static Office office;
    private static Instance instance;
    private static Provider provider;

    @BeforeAll
    static void start() throws Exception {
        office = new Office();
        instance = office.instance;
        provider = office.provider;
    }

    @AfterAll
    static void stop() {
        try (Office _ = office) {
            // Both parts of a ticket are 64 hex digits, and a JWT starts with eyJ.
            assertThat(instance.logs())
                    .contains("Refused /oauth/")
                    .doesNotContain("canary", "eyJ", "server_error")
                    .doesNotContainPattern("\\p{XDigit}{64}\\.\\p{XDigit}{64}");
        }
    }

    private static JWTClaimsSet claims(Page tokens) throws Exception {
        return SignedJWT.parse(tokens.text("access_token")).getJWTClaimsSet();
    }

    @TestFactory
    Stream<DynamicTest> aBadFlowGetsNoCodeAndNoToken() throws Exception {
        return new BadFlows(office)
                .all().stream()
                        .map(flow -> dynamicTest(flow.name(), () -> {
                            provider.signsIn("olga", "ops");
                            long runs = office.server.runs();

                            Page last = flow.run().call();

                            assertThat(last.header("Location") + last.body())
                                    .as(flow.name())
                                    .contains(flow.refusal())
                                    .doesNotContain("code=", "\"access_token\"", "name=\"ticket\"");
                            assertThat(last.status()).as(flow.name()).isEqualTo(flow.status());
                            assertThat(office.server.runs()).isEqualTo(runs);
                        }));
    }

    @Test
    void aPersonConsentsAndLaterWithdraws() throws Exception {
        provider.signsIn("<b>ann", "eng");
        App app = office.app("assistant");

        Page asked = app.authorize();
        assertThat(asked.body())
                .contains("Let assistant act", "&lt;b&gt;ann@example.com", office.url("git"), Office.CALLBACK)
                .contains(">read<", ">write<", "withdraw it")
                .doesNotContain(">erase<", "<b>", "<script");
        assertThat(asked.header("Content-Security-Policy")).contains("default-src 'none'", "frame-ancestors 'none'");
        Page tokens = app.redeem(app.browser().allow(asked).answer().get("code"), "resource", office.url("git") + "/");
        assertThat(office.runs(tokens, "git", "read")).isTrue();
        assertThat(office.runs(tokens, "git", "erase")).isFalse();
        assertThat(office.runs(tokens, "wiki", "read")).isFalse();
        // A call that starts at the end of expires_in still has its five minutes.
        assertThat(tokens.text("expires_in")).isEqualTo("900");
        assertThat(claims(tokens).getExpirationTime().toInstant())
                .isEqualTo(claims(tokens).getIssueTime().toInstant().plusSeconds(1200));
        tokens = app.refresh(tokens);
        office.admin.apply(office.policy);

        Page consents = app.browser().open(office.issuer + "/oauth/consents?connection=corp");
        assertThat(consents.body()).contains("assistant", "Withdraw");
        assertThat(app.browser().submit(consents, Map.of("ticket", "")).status())
                .isEqualTo(400);
        assertThat(office.browser().submit(consents, Map.of()).status()).isEqualTo(400);
        assertThat(office.runs(tokens, "git", "read")).isTrue();
        assertThat(app.browser().submit(consents, Map.of()).body()).contains("No agent has your consent");
        assertThat(office.runs(tokens, "git", "read")).isFalse();
        assertThat(app.refresh(tokens).body()).contains("was ended");
    }

    @Test
    void aNewConsentRevivesNoRefreshToken() {
        provider.signsIn("bob", "eng");
        App app = office.app("assistant");
        Page old = app.signIn();
        office.admin.run("revoke", "--agent", "assistant", "--subject", "corp/bob");

        Page fresh = app.signIn();

        assertThat(app.refresh(old).body()).contains("no delegation");
        assertThat(office.runs(app.refresh(fresh), "git", "read")).isTrue();
    }

    @Test
    void someoneWithADelegationConfirmsAndGivesNoConsent() {
        provider.signsIn("dan", "ops");
        App app = office.app("robot");

        Page chooser = app.authorize("connection", "");
        assertThat(chooser.body()).contains(">corp<", ">partner<");
        Page asked = app.browser()
                .open(chooser.body()
                        .replaceFirst("(?s).*href=\"([^\"]*)\">corp<.*", "$1")
                        .replace("&amp;", "&"));
        assertThat(asked.body()).contains("Allow").doesNotContain("withdraw it");
        Page tokens = app.redeem(
                app.browser().allow(asked).answer().get("code"),
                "client_assertion",
                Provider.sign(office.listedKey, app.assertion()));

        assertThat(office.runs(tokens, "git", "read")).isTrue();
        assertThat(app.browser()
                        .open(office.issuer + "/oauth/consents?connection=corp")
                        .body())
                .contains("No agent has your consent");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cursor://anysphere.cursor-mcp/oauth/callback https://www.cursor.com/agents/mcp/oauth/callback http://localhost:8787/callback",
                "http://127.0.0.1:50123/callback/Ab-3_x"
            })
    void aClientRegistersItself(String redirectUris) {
        provider.signsIn("olga", "ops");
        String[] uris = redirectUris.split(" ", -1);
        Page registered = office.register(uris);

        assertThat(registered.status()).isEqualTo(201);
        for (String uri : uris) {
            App app = office.app(registered.text("client_id"), uri);
            assertThat(office.runs(app.refresh(app.signIn()), "git", "read")).isTrue();
        }
    }

    @Test
    void aListedDocumentIsFetchedOnceAndAnotherNever() {
        provider.signsIn("olga", "ops");
        App app = office.app(office.document("editor"));
        Page tokens = app.signIn("resource", office.url("git") + "/");
        int fetches = office.documentFetches.get();

        assertThat(office.runs(app.refresh(tokens), "git", "read")).isTrue();
        assertThat(office.app(office.document("other")).authorize().status()).isEqualTo(400);
        assertThat(office.documentFetches).hasValue(fetches);
    }

    @Test
    void thePersonChoosesTheServerIfTheClientNamesNone() {
        provider.signsIn("olga", "ops");
        App app = office.app("assistant");
        Page asked = app.authorize("resource", "");
        assertThat(asked.body()).contains(office.url("git"), office.url("wiki"));

        Page back = app.browser().submit(asked, Map.of("decision", "allow", "server", "wiki"));
        Page tokens = app.redeem(back.answer().get("code"));

        assertThat(office.runs(tokens, "wiki", "read")).isTrue();
        assertThat(office.runs(tokens, "git", "read")).isFalse();
    }

    @Test
    void detailsOnlyNarrow() {
        provider.signsIn("olga", "ops");
        App app = office.app("assistant");
        String details = "authorization_details";
        assertThat(app.authorize(details, office.details("git", "read")).body())
                .contains("asks only for: read")
                .doesNotContain(">write<");
        Page tokens = app.signIn(details, office.details("git", "read", "erase"));

        assertThat(app.refresh(tokens, details, office.details("git", "write")).text("error"))
                .isEqualTo("invalid_authorization_details");
        Page refreshed = app.refresh(tokens);
        assertThat(Stream.of("read", "write", "erase").filter(tool -> office.runs(refreshed, "git", tool)))
                .containsExactly("read");
    }

    @Test
    void aHeadlessAgentExchangesATokenForNoMoreThanItHolds() throws Exception {
        App robot = office.app("robot");
        Supplier<String> assertion = () -> Provider.sign(office.listedKey, robot.assertion());
        var held = office.subjectToken().claim("authorization_details", office.claim("git", "read"));

        Page tokens = robot.exchange(assertion.get(), provider.sign(held));

        assertThat(office.runs(tokens, "git", "read")).as(tokens.body()).isTrue();
        assertThat(office.runs(tokens, "git", "write")).isFalse();
        assertThat(claims(tokens).toJSONObject().get("exp"))
                .isEqualTo(held.build().getClaim("exp"));
        assertThat(tokens.body()).doesNotContain("refresh_token");
        assertThat(robot.exchange(
                                assertion.get(),
                                provider.sign(held),
                                "authorization_details",
                                office.details("git", "write"))
                        .text("error"))
                .isEqualTo("invalid_authorization_details");
        var forWiki = office.subjectToken().claim("authorization_details", office.claim("wiki", "read"));
        Page nothing = robot.exchange(assertion.get(), provider.sign(forWiki));
        assertThat(nothing.status()).isEqualTo(200);
        assertThat(office.runs(nothing, "git", "read")).isFalse();
    }

    @Test
    void aPublishedKeyWorksForATokenOfAnotherClientAndForTheAgentItself() throws Exception {
        App robot = office.app("robot");
        Supplier<String> assertion =
                () -> Provider.sign(office.publishedKey, robot.assertion().audience(office.issuer + "/oauth/token"));
        String portals =
                provider.sign(office.subjectToken().claim("azp", "portal").audience(office.url("git")));

        Page exchanged = robot.exchange(assertion.get(), portals, "client_id", "");
        Page own = robot.exchange(assertion.get(), "", "grant_type", "client_credentials");

        assertThat(office.runs(exchanged, "git", "write")).as(exchanged.body()).isTrue();
        assertThat(office.runs(own, "git", "write")).as(own.body()).isTrue();
        assertThat(claims(own).getSubject()).isEqualTo("robot");
    }

    @Test
    void ofManyWhoUseOneThingAtOnceOneSucceeds() throws Exception {
        provider.signsIn("olga", "ops");
        App app = office.app("assistant");
        App robot = office.app("robot");
        String code = app.code();
        Page tokens = app.signIn();
        String assertion = Provider.sign(office.listedKey, robot.assertion());
        String subjectToken = provider.sign(office.subjectToken());

        for (Supplier<Page> use : List.<Supplier<Page>>of(
                () -> app.redeem(code), () -> app.refresh(tokens), () -> robot.exchange(assertion, subjectToken))) {
            var answers = IntStream.range(0, 8)
                    .mapToObj(_ -> CompletableFuture.supplyAsync(use, Thread::startVirtualThread))
                    .toList();
            assertThat(answers.stream().map(answer -> answer.join().status()))
                    .containsOnlyOnce(200)
                    .isSubsetOf(200, 400, 401);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            suspend subject corp/olga | resume subject corp/olga | corp/olga is suspended
            suspend agent assistant   | resume agent assistant   | disabled or suspended
            agent disable assistant   | agent enable assistant   | disabled or suspended
            """)
    void whoeverIsStoppedGetsNothing(String stop, String resume, String refusal) {
        provider.signsIn("olga", "ops");
        App app = office.app("assistant");
        Page tokens = app.signIn();
        String code = app.code();
        Page asked = app.authorize();
        office.admin.run(stop.split(" ", -1));
        try {
            assertThat(List.of(
                            app.refresh(tokens), app.redeem(code), app.browser().allow(asked), app.authorize()))
                    .allSatisfy(page -> assertThat(page.body()).contains(refusal));
        } finally {
            office.admin.run(resume.split(" ", -1));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            enabled: true                  | enabled: false             | Connection corp is disabled
            /", signIn                     | /new", signIn              | no longer has the same issuer
            , https://app.example.com/back | ''                         | redirect URI is not listed
            {group: corp/ops}, {subject: c | {subject: c                | no delegation
            """)
    void aRefreshChecksThePolicyAgain(String before, String after, String refusal) throws Exception {
        provider.signsIn("olga", "ops");
        App app = office.app("assistant", "https://app.example.com/back");
        Page tokens = app.signIn();
        office.admin.apply(office.policy.replace(before, after));
        try {
            assertThat(app.refresh(tokens).body()).contains("invalid_grant", refusal);
        } finally {
            office.admin.apply(office.policy);
        }
    }

    @Test
    void aSignInOutlastsItsKey() throws Exception {
        provider.signsIn("olga", "ops");
        App app = office.app("assistant");
        Page old = app.signIn();

        office.admin.run("keys", "rotate");
        assertThat(office.runs(old, "git", "read")).isTrue();
        office.admin.run("keys", "rotate", "--drop-old");
        assertThat(office.runs(old, "git", "read")).isFalse();

        Page fresh = app.refresh(old);
        assertThat(office.runs(fresh, "git", "read")).isTrue();
        String id = SignedJWT.parse(fresh.text("access_token")).getHeader().getKeyID();
        assertThat(keys("jwks.json")).extracting(JWK::getKeyID).containsExactly(id);
        assertThat(keys("server-jwks.json"))
                .extracting(JWK::getKeyID)
                .hasSize(1)
                .doesNotContain(id);
    }

    private static List<JWK> keys(String document) throws Exception {
        List<JWK> keys = JWKSet.parse(office.browser()
                        .open(office.issuer + "/.well-known/" + document)
                        .body())
                .getKeys();
        assertThat(keys).noneMatch(JWK::isPrivate);
        return keys;
    }

    @Test
    void aPageOfAnyOriginMayCallTheApiButNotReadThePages() {
        Browser browser = office.browser();
        String[] origin = {"Origin", "https://inspector.example.com", "Access-Control-Request-Method", "POST"};
        for (String path : List.of(
                "/.well-known/oauth-authorization-server", "/oauth/token", "/oauth/register", "/oauth/revoke")) {
            Page preflight = browser.send("OPTIONS", office.issuer + path, "", origin);
            assertThat(preflight.status()).as(path).isEqualTo(204);
            assertThat(preflight.header("Access-Control-Allow-Origin")).isEqualTo("*");
        }
        Page refused =
                browser.send("POST", office.issuer + "/oauth/token", "grant_type=password", origin[0], origin[1]);
        assertThat(refused.text("error")).isEqualTo("unsupported_grant_type");
        assertThat(refused.header("Access-Control-Allow-Origin")).isEqualTo("*");
        Page page = browser.send("GET", office.issuer + "/oauth/consents", "", origin[0], origin[1]);
        assertThat(page.status()).isEqualTo(200);
        assertThat(page.header("Access-Control-Allow-Origin")).isEmpty();
    }

    @Test
    void anAdministratorLogsIn() {
        provider.signsIn("sue", "security");
        var environment = Map.of(
                "XOKEPOINT_URL", instance.runtime().adminUrl(),
                "XDG_STATE_HOME", instance.data().resolveSibling("state").toString());
        var printed = new StringWriter();
        var terminal = new PrintWriter(printed, true);
        var login = CompletableFuture.supplyAsync(
                () -> Main.run(environment, terminal, terminal, "login", "--no-browser"), Thread::startVirtualThread);
        await().until(() -> login.isDone() || printed.toString().contains("\n"));
        assertThat(printed.toString()).startsWith("Sign in at: ");

        Browser browser = office.browser();
        Page asked = browser.open(
                printed.toString().substring("Sign in at: ".length()).strip() + "&connection=corp");
        assertThat(asked.body()).contains("as an administrator", "responder");
        browser.open(browser.allow(asked).header("Location"));

        assertThat(login.orTimeout(30, TimeUnit.SECONDS).join())
                .as(printed.toString())
                .isZero();
        assertThat(Instance.cli(environment, "whoami").ok()).isEqualTo("corp/sue, responder");
        await().untilAsserted(() -> assertThat(
                        office.admin.run("audit", "search", "--kind", "change", "--subject", "corp/sue", "--json"))
                .contains("login", "role: responder"));
        Page tokens = administratorsTokens();
        assertThat(tokens.text("expires_in")).isEqualTo("28800");
        assertThat(tokens.body()).doesNotContain("refresh_token");
        assertThat(office.runs(tokens, "git", "read")).isFalse();
    }

    private static Page administratorsTokens() {
        return office.app("urn:xokepoint:cli").signIn("resource", office.adminUrl());
    }

    /// What a command prints, as a result or as an error.
    private static String as(String token, String... arguments) {
        var output = Instance.cli(
                Map.of("XOKEPOINT_URL", instance.runtime().adminUrl(), "XOKEPOINT_TOKEN", token), arguments);
        return output.stdout() + output.stderr();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            role: responder}                      | role: responder}, {subject: corp/sam, role: admin} | corp/sam, admin
            group: corp/security, role: responder | subject: corp/sam, role: viewer                    | corp/sam, viewer
            group: corp/security                  | group: partner/security                            | is no administrator
            enabled: true                         | enabled: false                                     | is no administrator
            /", signIn                            | /new", signIn                                      | is not valid
            """)
    void aPersonsRoleFollowsThePolicy(String before, String after, String answer) throws Exception {
        provider.signsIn("sam", "security");
        String token = administratorsTokens().text("access_token");

        office.admin.apply(office.policy.replace(before, after));
        try {
            assertThat(as(token, "whoami")).contains(answer);
        } finally {
            office.admin.apply(office.policy);
        }
        assertThat(as(token, "whoami")).contains("corp/sam, responder");
    }

    @Test
    void aRoleIsOnlyForTheAdminApisOwnTokenAndEndsWithASuspension() {
        provider.signsIn("sal", "security", "ops");
        String token = administratorsTokens().text("access_token");
        String agents = office.app("assistant").signIn().text("access_token");
        String providers = provider.sign(provider.claims("sal", "urn:xokepoint:cli", "urn:xokepoint:admin")
                .claim("groups", List.of("security")));

        assertThat(List.of(as(agents, "whoami"), as(providers, "whoami")))
                .allSatisfy(answer -> assertThat(answer).contains("not for the admin API"));
        assertThat(as(token, "keys", "rotate")).contains("needs the role admin");
        assertThat(as(token, "suspend", "subject", "corp/sal")).contains("+ suspension");
        assertThat(as(token, "whoami")).contains("or is suspended");
    }

    @Test
    void aStrangerStoresNothingAndAPersonLittle() throws Exception {
        String rows = "select count(*) from catalog.sign_in where stage = 'form' and expires > now()";
        App app = office.app("assistant");
        long before = Trail.number(instance, rows);
        assertThat(app.browser().send("GET", app.link(), "").header("Set-Cookie"))
                .contains("HttpOnly", "SameSite=Lax");
        assertThat(Trail.number(instance, rows)).isEqualTo(before);

        provider.signsIn("eager", "ops");
        String filled = """
                with added as (insert into catalog.sign_in
                    select n, n, 'form', 'corp/eager', 'assistant', '', now() + interval '5 minutes'
                    from generate_series(1, 200) n returning 1)
                select count(*) from added""";
        assertThat(Trail.number(instance, filled)).isEqualTo(200);
        Page asked = app.authorize();

        assertThat(Trail.number(instance, rows + " and subject = 'corp/eager'")).isEqualTo(200);
        assertThat(app.browser().allow(asked).answer()).containsKey("code");
    }
}
