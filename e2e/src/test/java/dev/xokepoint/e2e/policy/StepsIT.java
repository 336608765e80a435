package dev.xokepoint.e2e.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.CountingServer.Run;
import dev.xokepoint.e2e.harness.CountingServer.Tool;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The steps that reach outside: a company's issuer, its OpenFGA store and its facts, with their secrets.
@ExtendWith(LogsOnFailure.class)
class StepsIT {
    private static final String REPO = """
            {"type":"object","required":["repo"],"properties":{"repo":{"type":"string"}}}""";
    private static final AtomicReference<Run> lastRun = new AtomicReference<>();

    private static CountingServer server;
    private static Site site;
    private static CustomerStore store;
    private static Instance instance;
    private static Admin admin;
    private static String policy;

    @BeforeAll
    static void start() throws Exception {
        server = new CountingServer(
                new Tool("push", REPO, run -> run.text("ran")),
                new Tool("misnamed", REPO, run -> run.text("ran")),
                new Tool("inspect", REPO, run -> run.text("ran")),
                new Tool("staff", REPO, run -> run.text("ran")),
                new Tool("read", REPO, run -> {
                    lastRun.set(run);
                    run.text("ran");
                }),
                new Tool("hang", REPO, lastRun::set));
        site = new Site();
        site.serve("/repos/", exchange -> {
            boolean known =
                    "canary-fact-key".equals(exchange.getRequestHeaders().getFirst("X-Key"));
            switch (known ? exchange.getRequestURI().getRawPath() : "") {
                case "/repos/acme%2Fweb" -> Site.answer(exchange, 200, "{\"archived\":false}");
                case "/repos/old" -> Site.answer(exchange, 200, "{\"archived\":true}");
                case "/repos/odd" -> Site.answer(exchange, 200, "{}");
                case "/repos/html" -> Site.answer(exchange, 200, "<html>");
                case "/repos/huge" -> Site.answer(exchange, 200, "{\"archived\":false}" + " ".repeat(2000));
                case "/repos/silent" -> {}
                case "/repos/moved" -> {
                    exchange.getResponseHeaders().add("Location", "/repos/acme%2Fweb");
                    Site.answer(exchange, 302, "");
                }
                default -> Site.answer(exchange, 404, "{\"archived\":false}");
            }
        });
        instance = Instance.builder().start();
        admin = new Admin(instance);
        store = new CustomerStore(instance);
        store.setWriter("ann", "web", true);
        setSecret("upstream", "canary-upstream-key");
        setSecret("facts", "canary-fact-key");
        setSecret("store", CustomerStore.KEY);
        policy = """
                apiVersion: xokepoint/v1
                connections:
                  - {name: corp, issuer: "%1$s", jwksUri: "%1$s/keys"}
                groups:
                  - {name: corp/ops, members: [corp/cy]}
                stores:
                  - {name: app, url: "%2$s", storeId: %3$s, user: {corp: "user:{id}"}, auth: {bearerSecret: store}}
                facts:
                  - name: repo
                    url: "%1$s/repos/{name}"
                    params: {name: args.repo}
                    timeout: 1s
                    maxBytes: 1000
                    auth: {header: X-Key, secret: facts}
                servers:
                  - name: git
                    url: %4$s
                    auth: {bearerSecret: upstream}
                    tools:
                      push: {resources: [{type: repo, id: args.repo, subjectCheck: {store: app, relation: writer}}]}
                      misnamed: {resources: [{type: repo, id: args.repo, subjectCheck: {store: app, relation: nope}}]}
                      read: {resources: [{type: path, id: args.repo}]}
                      staff: {users: [{group: corp/ops}]}
                agents:
                  - name: bot
                    clients: {corp: the-bot}
                    delegations: [{group: corp/eng}, {group: corp/ops}, {subject: local/ann}]
                    grants:
                      - {server: git, tools: [push, misnamed], resources: {repo: any}}
                      - {server: git, tools: [read], resources: {path: [{under: /data/x}]}}
                      - {server: git, tools: [staff, hang]}
                      - {server: git, tools: [inspect], conditions: [{name: live, require: "!facts.repo.archived"}]}
                """.formatted(site.url(), store.url(), store.id(), server.url());
        admin.apply(policy);
        admin.run("review", "git", "--approve-all");
    }

    private static void setSecret(String name, String value) throws Exception {
        var file = Files.writeString(instance.data().resolveSibling("secret"), value + "\r\n");
        assertThat(admin.run("secret", "set", name, "--file", file.toString())).doesNotContain(value);
    }

    @AfterAll
    static void stop() {
        store.close();
        instance.close();
        site.close();
        server.close();
    }

    private static Caller caller(String who) throws Exception {
        var url = instance.mcpUrl("git");
        var eng = List.of("eng");
        return switch (who) {
            case "local ann" -> admin.caller("ann", "bot", "git");
            case "cy", "outsider" -> site.caller(url, who, "the-bot", Map.of());
            case "narrow ann" ->
                site.caller(
                        url,
                        "ann",
                        "the-bot",
                        Map.of(
                                "groups",
                                eng,
                                "authorization_details",
                                List.of(Map.of(
                                        "type",
                                        "mcp_tool",
                                        "locations",
                                        List.of(url.toString()),
                                        "actions",
                                        List.of("read")))));
            default -> site.caller(url, who, "the-bot", Map.of("groups", eng));
        };
    }

    /// The reason on record, or "ran".
    private static String outcome(Caller caller, String tool, String repo) {
        long runs = server.runs();
        Caller.Reply reply = caller.call(tool, "{\"repo\":\"" + repo + "\"}");
        assertThat(server.runs() - runs).isEqualTo(reply.errorCode() == 0 ? 1 : 0);
        return reply.errorCode() == 0
                ? "ran"
                : reply.status() + " "
                        + admin.explain(reply.referenceCode()).get("reason").asString();
    }

    @ParameterizedTest(name = "{0}: {1} {2}")
    @CsvSource(delimiter = '|', textBlock = """
            ann        | read     | /data/x/a    | ran
            ann        | read     | /data/x/../y | 200 resource_not_granted
            outsider   | read     | /data/x/a    | 200 no_delegation
            narrow ann | read     | /data/x/a    | ran
            narrow ann | push     | web          | 200 outside_token_scope
            cy         | staff    | any          | ran
            ann        | staff    | any          | 200 subject_not_entitled
            ann        | push     | web          | ran
            ann        | push     | vault        | 200 subject_not_entitled
            ann        | push     | web#writer   | 200 subject_not_entitled
            bob        | push     | web          | 200 subject_not_entitled
            local ann  | push     | web          | 200 subject_not_entitled
            ann        | misnamed | web          | 503 openfga_unavailable
            ann        | inspect  | acme/web     | ran
            ann        | inspect  | old          | 200 condition_false
            ann        | inspect  | odd          | 503 expression_failed
            ann        | inspect  | ..           | 503 expression_failed
            ann        | inspect  | absent       | 503 fact_unavailable
            ann        | inspect  | html         | 503 fact_unavailable
            ann        | inspect  | huge         | 503 fact_unavailable
            ann        | inspect  | moved        | 503 fact_unavailable
            ann        | inspect  | silent       | 503 fact_unavailable
            """)
    void eachStepGivesItsReason(String who, String tool, String repo, String expected) throws Exception {
        assertThat(outcome(caller(who), tool, repo)).isEqualTo(expected);
    }

    @Test
    void theListFollowsScopeAndUsers() throws Exception {
        assertThat(caller("narrow ann").list().toolNames()).containsExactly("read");
        assertThat(caller("ann").list().toolNames()).contains("push").doesNotContain("staff");
        assertThat(caller("cy").list().toolNames()).contains("staff");
    }

    @Test
    void aCustomersStoreIsAskedLive() throws Exception {
        store.setWriter("dee", "web", true);
        assertThat(outcome(caller("dee"), "push", "web")).isEqualTo("ran");
        store.setWriter("dee", "web", false);

        assertThat(outcome(caller("dee"), "push", "web")).isEqualTo("200 subject_not_entitled");
    }

    @Test
    void aSecretReachesItsServerAndIsStoredOnlySealed() throws Exception {
        setSecret("upstream", "canary-rotated");
        outcome(caller("ann"), "read", "/data/x");

        assertThat(lastRun.get().headers().getAll("Authorization")).containsExactly("Bearer canary-rotated");
        try (var database = Trail.connect(instance);
                var rows =
                        database.createStatement().executeQuery("select string_agg(e::text, '') from catalog.edit e")) {
            rows.next();
            assertThat(rows.getString(1) + instance.logs()).contains("sealed").doesNotContain("canary");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "subject, corp/ann, 200 suspended",
        "agent, bot, 401 agent_suspended",
        "server, git, 403 server_suspended",
        "tool, git/hang, 403 tool_suspended"
    })
    void aSuspensionCancelsRunningCallsAndOutlastsApply(String kind, String name, String refusal) throws Exception {
        Caller ann = caller("ann");
        lastRun.set(null);
        var running = ann.callAsync("hang", "{\"repo\":\"any\"}");
        await().until(() -> lastRun.get() != null);

        admin.run("suspend", kind, name);
        try {
            assertThat(running.join().errorCode()).isEqualTo(-31502);
            await().until(
                            () -> admin.explain(running.join().referenceCode())
                                    .get("outcome")
                                    .asString(),
                            "cancelled"::equals);
            await().until(() -> !lastRun.get().connection().channel().isActive());
            admin.apply(policy);
            assertThat(outcome(ann, "hang", "any")).isEqualTo(refusal);
        } finally {
            admin.run("resume", kind, name);
        }
        assertThat(outcome(ann, "read", "/data/x")).isEqualTo("ran");
    }

    @Test
    void applyChecksConditionsAgainstTheReviewedSchema() throws Exception {
        var file = Files.writeString(
                instance.data().resolveSibling("slip.yaml"),
                policy.replace("!facts.repo.archived", "args.rpeo == 'a'"));

        var refused = instance.cli("apply", "-f", file.toString(), "--yes");

        assertThat(refused.exitCode()).isNotZero();
        assertThat(refused.stderr()).contains("line 32", "args.rpeo is unknown", "Did you mean \"repo\"?");
    }
}
