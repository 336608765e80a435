package dev.xokepoint.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.harness.ConsoleSession;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.oauth.Browser;
import dev.xokepoint.e2e.oauth.Browser.Page;
import dev.xokepoint.e2e.oauth.Provider;
import dev.xokepoint.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/// The console's servers, connections, secrets and history, and signing in to it at a company's provider.
class PolicyIT {
    @AutoClose
    private static final Instance instance = Instance.builder().start();

    @AutoClose
    private static final CountingServer server = new CountingServer(new CountingServer.Tool(
            "push", "{\"type\":\"object\",\"properties\":{\"repo\":{\"type\":\"string\"}}}", run -> run.text("ran")));

    private static final Admin admin = new Admin(instance);
    private static final String CONSOLE = instance.runtime().adminUrl();
    private static final String ISSUER = instance.runtime().gatewayUrl();

    private static Provider provider;

    @BeforeAll
    static void start() throws Exception {
        provider = new Provider();
        assertThat(post("secrets", Map.of("name", "corp", "value", Provider.SECRET))
                        .status())
                .isEqualTo(200);
    }

    @AfterAll
    static void stop() {
        provider.close();
    }

    private static void apply(String more) throws IOException {
        String configuration = """
                apiVersion: xokepoint/v1
                connections: [{name: corp, issuer: "%s", signIn: {clientId: xokepoint, secret: corp, scopes: [groups]}}]
                administrators: [{group: corp/admins, role: admin}]
                """.formatted(provider.issuer()) + more;
        String plan = post("plan", Map.of("configuration", configuration)).text("plan");
        assertThat(post("apply", Map.of("configuration", configuration, "plan", plan, "overwrite", true))
                        .body())
                .contains("\"steps\"");
    }

    private static Page post(String route, Map<String, ?> request) {
        return new Browser()
                .send(
                        "POST",
                        CONSOLE + "/api/v1/" + route,
                        Json.TRUSTED.mapper().writeValueAsString(request),
                        "Authorization",
                        "Bearer " + instance.adminToken());
    }

    /// It follows no redirect to the console.
    private static Browser browser() {
        return new Browser(ISSUER + "/", provider.issuer());
    }

    private static Page depart(Browser browser) {
        return browser.open(CONSOLE + "/sign-in/company?connection=corp&next=/secrets");
    }

    @Test
    void anAdministratorRunsThePolicyInChromium() throws Exception {
        apply("");
        provider.signsIn("ada", "admins");
        String token = provider.sign(provider.claims(
                "<img/src=x/onerror=alert(1)>", "bot", instance.mcpUrl("github").toString()));

        assertThat(Chromium.run("policy", post("console-links", Map.of()).text("url"), Map.of("TOKEN", token)))
                .isEmpty();
    }

    @Test
    void aCodeSignsInOnlyTheBrowserThatAskedAndOnlyOnce() throws Exception {
        apply("");
        provider.signsIn("ada", "admins");
        Browser browser = browser();
        Page start = browser.send("GET", CONSOLE + "/sign-in/company?connection=corp&next=/secrets", "");
        String back = browser.allow(browser.open(start.header("Location"))).header("Location");
        Browser other = browser();
        depart(other);

        for (Page refused : List.of(
                browser.open(back.replace("state=", "state=0")),
                browser().open(back),
                browser().open(back.replaceFirst("state=\\w+", "state=")),
                other.open(back))) {
            assertThat(refused.status()).isEqualTo(403);
            assertThat(refused.body()).contains("began in another browser");
        }
        Page arrived = browser.open(back);
        assertThat(arrived.header("Location")).isEqualTo("/secrets");
        assertThat(arrived.toString()).doesNotContain("eyJ");
        assertThat(browser.open(CONSOLE + "/secrets").body()).contains("corp/ada");

        Page replayed = browser()
                .send("GET", back, "", "Cookie", start.header("Set-Cookie").replaceFirst(";.*", ""));
        assertThat(replayed.status()).isEqualTo(403);
        assertThat(replayed.body()).contains("already used, so its sign-in has been ended");
        assertThat(replayed.header("Set-Cookie")).isEmpty();
    }

    @Test
    void someoneWhoIsNoAdministratorIsToldSo() throws Exception {
        apply("");
        provider.signsIn("bob", "eng");
        Browser browser = browser();

        Page refused = depart(browser);
        assertThat(refused.body()).contains("corp/bob is no administrator");
        String back = refused.body()
                .replaceFirst("(?s).*href=\"([^\"]*/sign-in/callback[^\"]*)\".*", "$1")
                .replace("&amp;", "&");
        assertThat(browser.open(back).body()).contains("You are not signed in. corp/bob is no administrator");
        assertThat(browser.open(CONSOLE + "/secrets").header("Location")).startsWith("/sign-in");
    }

    @Test
    void grantsFollowAMapping() throws Exception {
        apply("""
                servers: [{name: git, url: "%s"}]
                agents: [{name: bot, delegations: [{subject: local/ann}], grants: [{server: git, tools: [push]}]}]
                """.formatted(server.url()));
        post("servers/git/review", Map.of("approveAll", true));
        var mapping = Map.of("server", "git", "tool", "push", "type", "repo", "id", "args.repo");
        var caller = admin.caller("ann", "bot", "git");

        assertThat(post("mappings", mapping).body())
                .contains("none -> repo any")
                .doesNotContain("\"widens\":true");
        caller.call("push", "{\"repo\":\"web\"}");
        caller.call("push", "{}");
        assertThat(server.runs()).isEqualTo(1);

        assertThat(post("mappings/remove", mapping).body()).contains("repo any -> none", "\"widens\":true");
        assertThat(post("mappings/remove", mapping).status()).isEqualTo(404);
        caller.call("push", "{}");
        assertThat(server.runs()).isEqualTo(2);
    }

    @Test
    void aConsentDoesNotPassToAnotherIssuer() throws Exception {
        apply(
                "agents: [{name: helper, consent: any, mode: report-only, oauth: {redirectUris: ['http://127.0.0.1/callback']}}]\n"
                        + "servers: [{name: git, url: '" + server.url() + "'}]");
        provider.signsIn("cy");
        Browser browser = browser();
        browser.allow(
                browser.open(ISSUER + "/oauth/authorize?response_type=code&client_id=helper&code_challenge_method=S256"
                        + "&redirect_uri=http://127.0.0.1/callback&code_challenge=" + "a".repeat(43)));

        Page moved = post("connections", Map.of("name", "corp", "issuer", provider.issuer() + "other"));

        assertThat(moved.body()).contains("\"action\":\"remove\",\"kind\":\"consent\",\"name\":\"helper: corp/cy\"");
    }

    @Test
    void theHistoryShowsWhereACredentialWentEvenIfDiscoveryFailed() {
        String url = provider.issuer() + "no-server";

        Page added = post("servers", Map.of("name", "typo", "url", url, "bearerSecret", "corp"));

        assertThat(added.body()).contains("cannot be discovered");
        assertThat(admin.run("export")).contains(url);
    }

    @Test
    void theFormTellsWhyAServerWithASecretWasNotDiscovered() {
        var console = ConsoleSession.by(instance.cli("console").ok());
        String form = "name=astray&bearerSecret=corp&url=" + provider.issuer() + "astray";
        String plan =
                console.post("/servers", form).body().replaceFirst("(?s).*name=\"plan\" value=\"([^\"]+).*", "$1");

        assertThat(console.post("/servers", form + "&plan=" + plan).body())
                .contains("astray cannot be discovered", "404", "added all the same");
        assertThat(admin.run("export")).contains("/astray");
    }
}
