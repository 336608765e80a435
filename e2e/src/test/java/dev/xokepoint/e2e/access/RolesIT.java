package dev.xokepoint.e2e.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Output;
import dev.xokepoint.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/// Who may use the admin API, and the commands that deal in credentials.
@ExtendWith(LogsOnFailure.class)
class RolesIT {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final List<String> ROLES = List.of("viewer", "responder", "admin");
    private static final Set<String> PUBLIC = Set.of("health", "keys", "resource");
    private static final Set<String> OF_VIEWER = Set.of(
            "showReview",
            "parts",
            "entrance",
            "plan",
            "lock",
            "export",
            "history",
            "showChange",
            "planRollback",
            "progress",
            "restoreState",
            "openApi",
            "gateways",
            "createConsoleLink",
            "whoAmI");
    private static final Set<String> OF_RESPONDER = Set.of(
            "suspend",
            "explain",
            "search",
            "problems",
            "activity",
            "suggest",
            "replay",
            "checkpoint",
            "verify",
            "checkToken");

    private static CountingServer server;
    private static Instance instance;
    private static Admin admin;
    private static Map<String, String> tokens;
    private static String revoked;
    private static String brief;
    private static String agents;

    record Route(String method, String path, String operation, String documentedRole) {
        @Override
        public String toString() {
            return method + " " + path;
        }
    }

    @BeforeAll
    static void start() throws Exception {
        server = new CountingServer(new CountingServer.Tool("push", "{\"type\":\"object\"}", run -> run.text("ran")));
        instance = Instance.builder().start();
        admin = new Admin(instance);
        admin.apply("""
                apiVersion: xokepoint/v1
                connections: [{name: corp, issuer: "http://127.0.0.1:1", signIn: {clientId: xokepoint}}]
                servers: [{name: git, url: "%s"}]
                agents:
                  - name: bot
                    oauth: {dynamicRedirectUris: ["http://127.0.0.1/callback/*"]}
                    delegations: [{subject: local/admin}, {subject: local/ann}]
                    grants: [{server: git, tools: [push]}]
                """.formatted(server.url()));
        admin.run("review", "git", "--approve-all");
        tokens = ROLES.stream()
                .collect(Collectors.toMap(
                        Function.identity(), role -> admin.run("admin-token", "create", role, "--role", role)));
        brief = admin.run("admin-token", "create", "brief", "--role", "admin", "--expires", "4s");
        revoked = admin.run("admin-token", "create", "old", "--role", "admin");
        admin.run("admin-token", "revoke", "old");
        agents = admin.caller("admin", "bot", "git").token();
    }

    @AfterAll
    static void stop() {
        instance.close();
        server.close();
    }

    /// Another test shows that the document has exactly the routes that are served.
    static List<Route> routes() throws Exception {
        String document =
                send("GET", "/api/v1/openapi.json", instance.adminToken()).body();
        List<Route> routes = new ArrayList<>();
        Json.TRUSTED
                .mapper()
                .readTree(document)
                .get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, operation) -> routes.add(new Route(
                        method.toUpperCase(Locale.ROOT),
                        path.replaceAll("\\{\\w+}", "999"),
                        operation.get("operationId").asString(),
                        operation.path("x-role").asString("")))));
        return routes;
    }

    /// The body is one that every route refuses, so a request that is let in changes nothing.
    private static HttpResponse<String> send(String method, String path, String token) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(instance.runtime().adminUrl() + path))
                .header("Content-Type", "application/json")
                .method(
                        method,
                        method.equals("GET")
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString("{\"unknown\":1}"));
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    @ParameterizedTest
    @MethodSource("routes")
    void aRouteLetsInExactlyItsRoles(Route route) throws Exception {
        if (PUBLIC.contains(route.operation())) {
            assertThat(send(route.method(), route.path(), "").statusCode()).isEqualTo(200);
            return;
        }
        for (String stranger : List.of("", "wrong", revoked, agents)) {
            assertThat(send(route.method(), route.path(), stranger).statusCode())
                    .isEqualTo(401);
        }
        int least = OF_VIEWER.contains(route.operation()) ? 0 : OF_RESPONDER.contains(route.operation()) ? 1 : 2;
        assertThat(route.documentedRole()).isEqualTo(ROLES.get(least));
        for (String role : ROLES) {
            assertThat(send(route.method(), route.path(), tokens.get(role)).statusCode())
                    .as(role)
                    .isIn(ROLES.indexOf(role) < least ? Set.of(403) : Set.of(200, 400, 404));
        }
    }

    @Test
    void aStrangerLearnsOfNoRoute() throws Exception {
        for (String path : List.of("/api/v1/nothing", "/api/v1/apply", "/health/../api/v1/export", "/api/v1/export/")) {
            assertThat(send("GET", path, "").statusCode()).as(path).isEqualTo(401);
        }
    }

    private static Output as(String role, String... arguments) {
        return Instance.cli(
                Map.of("XOKEPOINT_URL", instance.runtime().adminUrl(), "XOKEPOINT_TOKEN", tokens.get(role)), arguments);
    }

    @Test
    void aResponderStopsCallsOnRecordAndCannotLetThemRunAgain() {
        Caller ann = admin.caller("ann", "bot", "git");
        as("responder", "suspend", "subject", "local/ann").ok();

        assertThat(as("responder", "resume", "subject", "local/ann").stderr())
                .contains("needs the role admin, and local/token:responder has the role responder");
        assertThat(ann.call("push", "{}").errorCode()).isEqualTo(-31403);
        assertThat(as("viewer", "history", "--limit", "1").ok()).contains("local/token:responder");
        assertThat(as("admin", "admin-token", "list").ok()
                        + as("admin", "audit", "search", "--json").ok())
                .contains("responder")
                .doesNotContain(tokens.values());
        as("admin", "resume", "subject", "local/ann").ok();
    }

    @Test
    void aTokenForAutomationCanBeSuspendedAndExpires() {
        as("responder", "suspend", "subject", "local/token:admin").ok();
        try {
            assertThat(as("admin", "resume", "subject", "local/token:admin").stderr())
                    .contains("local/token:admin is suspended");
        } finally {
            instance.cli("resume", "subject", "local/token:admin");
        }
        assertThat(as("admin", "whoami").ok()).isEqualTo("local/token:admin, admin");
        await().untilAsserted(() ->
                assertThat(send("GET", "/api/v1/whoami", brief).body()).contains("The token expired"));
    }

    @Test
    void aTokenOutlivesOneRotationUnlessOldKeysAreDropped() {
        Caller first = admin.caller("admin", "bot", "git");
        admin.run("keys", "rotate");
        Caller second = admin.caller("admin", "bot", "git");
        assertThat(List.of(first, second))
                .allMatch(caller -> caller.call("push", "{}").status() == 200);

        admin.run("keys", "rotate", "--drop-old");
        assertThat(List.of(first, second))
                .allMatch(caller -> caller.call("push", "{}").status() == 401);
        assertThat(instance.cli("token", "check", second.token()).stderr()).contains("not signed by a key");
        agents = admin.caller("admin", "bot", "git").token();
        assertThat(admin.run("token", "check", "Authorization: Bearer " + agents))
                .containsSubsequence("The token is valid", "local/admin", "bot", "git");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            claude-code | claude mcp add --transport http git | No agent lists this client
            Cursor      | "mcpServers"                        | cursor://anysphere.cursor-mcp/oauth/callback
            vs-code     | "servers"                           | consent: [{group: corp/GROUP}]
            codex       | codex mcp login git                 | acts as agent bot
            """)
    void connectPrintsTheSetUpAndWhatIsMissing(String client, String setUp, String note) {
        Output signingIn = instance.cli("connect", client, "--server", "git");
        assertThat(signingIn.ok())
                .contains(setUp, instance.mcpUrl("git").toString())
                .doesNotContainIgnoringCase("bearer");
        assertThat(signingIn.stderr()).contains(note);

        JsonNode withToken = instance.cli("connect", client, "--server", "git", "--with-token", "--json")
                .json();
        assertThat(withToken.get("setUp").asString()).containsIgnoringCase("bearer");
    }
}
