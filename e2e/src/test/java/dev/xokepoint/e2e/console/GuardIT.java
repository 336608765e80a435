package dev.xokepoint.e2e.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.ConsoleSession;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Who gets into the console, and what they can do there.
@ExtendWith(LogsOnFailure.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GuardIT {
    private static final Set<String> OPEN = Set.of(
            "GET /sign-in",
            "POST /sign-in",
            "GET /sign-in/link",
            "GET /sign-in/company",
            "GET /sign-in/callback",
            "GET /assets/*");
    private static final Set<String> OF_VIEWER = Set.of(
            "GET /",
            "GET /overview/health",
            "GET /servers",
            "GET /servers/*",
            "GET /agents",
            "GET /agents/*",
            "GET /agents/*/delegations",
            "GET /agents/*/grants",
            "GET /connections",
            "GET /connections/*",
            "GET /secrets",
            "GET /history",
            "GET /history/*");
    private static final Set<String> OF_RESPONDER = Set.of(
            "GET /overview/blocks",
            "GET /overview/trials",
            "GET /overview/activity",
            "GET /records",
            "GET /records/find",
            "GET /records/*",
            "GET /problems",
            "GET /agents/*/enforce",
            "GET /agents/*/enforce/summary",
            "GET /agents/*/enforce/suggestion",
            "POST /agents/*/enforce/replay",
            "POST /records/find",
            "POST /suspensions",
            "POST /token-check");
    private static final List<Route> GUARDED = Route.all().stream()
            .filter(route -> !OPEN.contains(route.toString()))
            .toList();

    @AutoClose
    private static final Instance instance = Instance.builder().start();

    private final Admin admin = new Admin(instance);

    private ConsoleSession as(String name, String role) {
        String token = admin.run("admin-token", "create", name, "--role", role);
        return ConsoleSession.by(Instance.cli(
                        Map.of("XOKEPOINT_URL", instance.runtime().adminUrl(), "XOKEPOINT_TOKEN", token), "console")
                .ok());
    }

    private static HttpResponse<String> visit(ConsoleSession session, Route route) {
        return route.method().equals("GET") ? session.get(route.path()) : session.post(route.path(), "a=b");
    }

    @Test
    void upsLinkSignsInOnce() {
        String link = instance.terminal().replaceFirst("(?s).*(http\\S+ticket=\\w+).*", "$1");
        assertThat(Chromium.run("sign-in", link, Map.of("ADMIN_TOKEN", instance.adminToken())))
                .isEmpty();
    }

    /// It is first, since a first day begins with nothing.
    @Test
    @Order(1)
    void aFirstDayNeedsNoCommand() {
        try (var server = new CountingServer(new CountingServer.Tool(
                "find_customer",
                "{\"type\":\"object\",\"properties\":{\"name\":{\"type\":\"string\"}}}",
                run -> run.text("Found")))) {
            Chromium.run("first-day", admin.run("console"), Map.of("SERVER_URL", server.url()));
            assertThat(server.runs()).isEqualTo(1);
        }
    }

    @Test
    void aStrangerAndAnEndedSessionAreSentToSignIn() {
        ConsoleSession signedOut = as("leaving", "admin");
        signedOut.post("/sign-out", "");
        ConsoleSession revoked = as("revoked", "admin");
        admin.run("admin-token", "revoke", "revoked");
        String ticket = admin.run("console").replaceFirst(".*=", "");
        var unredeemed = new ConsoleSession(revoked.root(), revoked.cookie().replaceFirst("=.*", "=" + ticket));
        for (var session : List.of(new ConsoleSession(revoked.root(), "a=b"), signedOut, revoked, unredeemed)) {
            assertThat(GUARDED).hasSizeGreaterThan(20).allSatisfy(route -> {
                var answer = route.method().equals("GET")
                        ? session.get(route.path())
                        : session.post(route.path(), "a=b", session.origin(), "none");
                assertThat(answer.headers()
                                .firstValue("Location")
                                .or(() -> answer.headers().firstValue("HX-Redirect")))
                        .hasValueSatisfying(url -> assertThat(url).startsWith("/sign-in"));
                assertThat(answer.body()).isEmpty();
            });
        }
    }

    @ParameterizedTest
    @CsvSource({"viewer", "responder", "admin"})
    void eachRouteIsOpenOnlyToItsRoles(String role) {
        ConsoleSession session = as(role, role);
        var routes = GUARDED.stream()
                .filter(route -> !route.path().equals("/sign-out"))
                .toList();
        assertThat(routes.stream().filter(route -> !visit(session, route).body().contains("This needs the role")))
                .containsExactlyElementsOf(routes.stream()
                        .filter(route -> role.equals("admin")
                                || OF_VIEWER.contains(route.toString())
                                || (role.equals("responder") && OF_RESPONDER.contains(route.toString())))
                        .toList());
        assertThat(instance.logs()).doesNotContain("An admin request failed");
    }

    @Test
    void aChangeNeedsTheConsolesOriginAndItsOwnSessionsToken() {
        ConsoleSession session = as("victim", "admin");
        String token = session.csrfToken();
        String others = as("other", "admin").csrfToken();
        assertThat(GUARDED)
                .filteredOn(route -> route.method().equals("POST"))
                .isNotEmpty()
                .allSatisfy(route -> {
                    assertThat(session.post(
                                            route.path(),
                                            "a=b",
                                            instance.runtime().gatewayUrl(),
                                            token)
                                    .statusCode())
                            .isEqualTo(403);
                    assertThat(session.post(route.path(), "a=b", session.origin(), others)
                                    .statusCode())
                            .isEqualTo(403);
                });
        assertThat(session.post("/sign-in", "token=" + instance.adminToken(), "null", "none")
                        .statusCode())
                .isEqualTo(403);
        assertThat(session.get("/api/v1/export").statusCode()).isEqualTo(401);
    }

    @Test
    void onlyThePlanThatWasShownIsMade() {
        ConsoleSession session = as("planner", "admin");
        String plan = session.post("/agents", "name=planned&mode=enforce")
                .body()
                .replaceFirst("(?s).*name=\"plan\" value=\"(\\w+).*", "$1");
        assertThat(session.post("/agents", "name=planned&mode=report-only&plan=" + plan)
                        .body())
                .contains("nothing was done");
        assertThat(admin.run("export")).doesNotContain("planned");
        session.post("/agents", "name=planned&mode=enforce&plan=" + plan);
        assertThat(admin.run("export")).contains("planned");
    }

    @Test
    void signingInLeadsToNoOtherSite() {
        var stranger = new ConsoleSession(as("any", "viewer").root(), "a=b");
        for (String next :
                List.of("//other.invalid", "https://other.invalid", "/%5Cother.invalid", "/%09/other.invalid")) {
            var answer = stranger.post("/sign-in", "token=" + instance.adminToken() + "&next=" + next);
            assertThat(answer.headers().allValues("HX-Redirect")).containsExactly("/");
            assertThat(answer.headers().firstValue("Set-Cookie").orElseThrow())
                    .containsIgnoringCase("HttpOnly")
                    .contains("SameSite=Lax");
        }
    }

    @ParameterizedTest
    @CsvSource({"localhost:1, 200", "rebound.invalid, 403", "127.0.0.1.rebound.invalid:80, 403"})
    void everyAnswerHasThePolicyAndOnlyOurNamesGetAPage(String host, int status) throws IOException {
        ConsoleSession session = ConsoleSession.by(admin.run("console"));
        try (var socket = new Socket(session.root().getHost(), session.root().getPort())) {
            String request = "GET /agents HTTP/1.1\r\nHost: %s\r\nCookie: %s\r\nConnection: close\r\n\r\n"
                    .formatted(host, session.cookie());
            socket.getOutputStream().write(request.getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 " + status)
                    .contains(
                            "default-src 'none'; script-src 'self'; style-src 'self';",
                            "frame-ancestors 'none'",
                            "no-store")
                    .doesNotContain("unsafe-");
        }
    }
}
