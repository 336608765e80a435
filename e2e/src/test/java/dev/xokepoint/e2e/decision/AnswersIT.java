package dev.xokepoint.e2e.decision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.CountingServer.Run;
import dev.xokepoint.e2e.harness.CountingServer.Tool;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What the agent gets in every situation, and what the server ran meanwhile.
class AnswersIT {
    private static final String ANY = "{\"type\":\"object\"}";
    private static final String GOOD = "{\"repo\":\"web\",\"size\":1}";
    private static final AtomicReference<Run> lastRun = new AtomicReference<>();

    private static CountingServer server;
    private static Instance instance;
    private static Admin admin;
    private static Trail trail;

    @BeforeAll
    static void start() throws Exception {
        server = new CountingServer(
                new Tool("write", """
                        {"type":"object","properties":{"repo":{"type":"string"},"size":{"type":"integer"}},\
                        "required":["size"]}""", run -> {
                    lastRun.set(run);
                    run.text("written");
                }),
                new Tool("streamed", ANY, run -> run.resultAsEvent(CountingServer.textResult("streamed"))),
                new Tool("erring", ANY, run -> run.error(200, -32001)),
                new Tool("crashing", ANY, Run::hangUp),
                new Tool("silent", ANY, _ -> {}),
                new Tool("ungranted", ANY, run -> run.text("ran")),
                new Tool("lapsed", ANY, run -> run.text("ran")),
                new Tool("unreviewed", ANY, run -> run.text("ran")));
        instance = Instance.builder().start();
        admin = new Admin(instance);
        trail = new Trail(instance);
        String access = """
                    delegations: [{subject: local/ann}, {subject: local/past, expires: 2020-01-01T00:00:00Z}]
                    grants:
                      - server: files
                        tools: [write]
                        resources: {repo: [web]}
                        conditions: [{name: small, require: 100 / args.size > 10}]
                      - {server: files, tools: [streamed, erring, crashing, silent, unreviewed]}
                      - {server: files, tools: [lapsed], expires: 2020-01-01T00:00:00Z}
                """;
        admin.apply("""
                apiVersion: xokepoint/v1
                servers:
                  - name: files
                    url: %1$s
                    limits: {idle: 2s}
                    tools: {write: {resources: [{type: repo, id: args.repo}]}}
                  - {name: closed, url: "%1$s", enabled: false}
                agents:
                  - name: enforce
                %2$s
                  - name: report-only
                    mode: report-only
                %2$s
                  - {name: enforce-disabled, enabled: false}
                  - {name: report-only-disabled, mode: report-only, enabled: false}
                """.formatted(server.url(), access));
        admin.run("review", "files", "--approve", "write,streamed,erring,crashing,silent,ungranted,lapsed");
    }

    @AfterAll
    static void stop() {
        instance.close();
        server.close();
    }

    private static Caller.Reply act(String situation, String agent) {
        Caller ann = admin.caller("ann", agent, "files");
        return switch (situation) {
            case "forged token" ->
                new Caller(ann.url(), ann.token().replaceFirst("\\.[^.]{8}([^.]*)$", ".AAAAAAAA$1"))
                        .call("write", GOOD);
            case "other server's token" ->
                new Caller(ann.url(), admin.caller("ann", agent, "closed").token()).call("write", GOOD);
            case "disabled agent" ->
                admin.caller("ann", agent + "-disabled", "files").call("write", GOOD);
            case "header names another tool" -> ann.callModern("write", "streamed", GOOD);
            case "unknown version" ->
                ann.post("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}", "MCP-Protocol-Version", "1999-01-01")
                        .join();
            case "batch" -> ann.post("[]", "MCP-Protocol-Version", "2025-11-25").join();
            case "broken JSON" -> ann.call("write", "{");
            case "wrong argument type" -> ann.call("write", "{\"repo\":\"web\",\"size\":\"1\"}");
            case "mapped argument missing" -> ann.call("write", "{\"size\":1}");
            case "unknown server" -> new Caller(instance.mcpUrl("nowhere"), ann.token()).call("write", GOOD);
            case "disabled server" -> admin.caller("ann", agent, "closed").call("write", GOOD);
            case "no delegation" -> admin.caller("bob", agent, "files").call("write", GOOD);
            case "expired delegation" -> admin.caller("past", agent, "files").call("write", GOOD);
            case "other resource" -> ann.call("write", "{\"repo\":\"vault\",\"size\":1}");
            case "false condition" -> ann.call("write", "{\"repo\":\"web\",\"size\":50}");
            case "failing condition" -> ann.call("write", "{\"repo\":\"vault\",\"size\":0}");
            case "2026 client" -> ann.callModern("write", "write", GOOD);
            default -> ann.call(situation.replace(" tool", ""), GOOD);
        };
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            # situation               | enforce: status, error, runs | report-only | the record
            forged token              | 401 -31401 0 | 401 -31401 0 | DENY invalid_token not_run
            other server's token      | 401 -31401 0 | 401 -31401 0 | DENY invalid_token not_run
            disabled agent            | 401 -31401 0 | 401 -31401 0 | DENY agent_disabled not_run
            header names another tool | 400 -32020 0 | 400 -32020 0 | DENY invalid_request not_run
            unknown version           | 400 -32022 0 | 400 -32022 0 | DENY invalid_request not_run
            batch                     | 400 -32600 0 | 400 -32600 0 | DENY invalid_request not_run
            broken JSON               | 400 -32700 0 | 400 -32700 0 | DENY invalid_request not_run
            wrong argument type       | 400 -32602 0 | 400 -32602 0 | DENY invalid_arguments not_run
            mapped argument missing   | 400 -32602 0 | 400 -32602 0 | DENY invalid_arguments not_run
            unreviewed tool           | 403 -32602 0 | 403 -32602 0 | DENY tool_not_approved not_run
            unknown server            | 403 -32602 0 | 403 -32602 0 | DENY unknown_server not_run
            disabled server           | 403 -32602 0 | 403 -32602 0 | DENY server_disabled not_run
            no delegation             | 200 -31403 0 | 200 -31403 0 | DENY no_delegation not_run
            expired delegation        | 200 -31403 0 | 200 -31403 0 | DENY no_delegation not_run
            ungranted tool            | 200 -31403 0 | 200 0 1      | DENY no_grant not_run
            lapsed tool               | 200 -31403 0 | 200 0 1      | DENY no_grant not_run
            other resource            | 200 -31403 0 | 200 0 1      | DENY resource_not_granted not_run
            false condition           | 200 -31403 0 | 200 0 1      | DENY condition_false not_run
            failing condition         | 503 -31503 0 | 503 -31503 0 | BLOCK expression_failed not_run
            crashing tool             | 502 -31502 1 | 502 -31502 1 | ALLOW - server_failed
            silent tool               | 502 -31502 1 | 502 -31502 1 | ALLOW - timed_out
            erring tool               | 200 -32001 1 | 200 -32001 1 |
            write tool                | 200 0 1      | 200 0 1      |
            streamed tool             | 200 0 1      | 200 0 1      |
            2026 client               | 200 0 1      | 200 0 1      |
            """)
    void whatTheAgentGets(String situation, String enforcing, String reporting, String recorded) throws Exception {
        for (String agent : List.of("enforce", "report-only")) {
            long runs = server.runs();
            long letThrough = trail.count().letThrough();

            Caller.Reply reply = act(situation, agent);

            long ran = server.runs() - runs;
            assertThat(reply.status() + " " + reply.errorCode() + " " + ran)
                    .as("%s: %s", agent, reply.body())
                    .isEqualTo(agent.equals("enforce") ? enforcing : reporting);
            assertThat(trail.count().letThrough() - letThrough)
                    .as("committed decisions")
                    .isEqualTo(ran);
            assertThat(reply.headers().firstValue("WWW-Authenticate").orElse("").contains("resource_metadata="))
                    .isEqualTo(reply.status() == 401);
            if (reply.errorCode() == 0 || recorded == null) {
                assertThat(reply.body() + reply.headers()).doesNotContain("XK-");
            } else {
                assertRecorded(reply, recorded);
            }
        }
    }

    private static void assertRecorded(Caller.Reply reply, String expected) {
        assertThat(reply.json().at("/error/message").asString()).contains(reply.referenceCode());
        assertThat(reply.body()).doesNotContain(expected.split(" ", -1)[1].replace("-", "reason"));
        await().pollDelay(Duration.ZERO).untilAsserted(() -> {
            var found = admin.explain(reply.referenceCode());
            assertThat(found.get("verdict").asString() + " "
                            + found.path("reason").asString("-") + " "
                            + found.get("outcome").asString())
                    .isEqualTo(expected);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"enforce", "report-only"})
    void theListHoldsOnlyReviewedGrantedToolsOfADelegatingSubject(String agent) {
        assertThat(admin.caller("ann", agent, "files").list().toolNames())
                .containsExactly("crashing", "erring", "silent", "streamed", "write");
        assertThat(admin.caller("bob", agent, "files").list().json().at("/result/tools"))
                .hasToString("[]");
    }

    @Test
    void theServerGetsTheAuthorizedArgumentsAndNotTheToken() {
        Caller ann = admin.caller("ann", "enforce", "files");

        ann.call("write", "{\"repo\":\"web\",\"size\":1,\"id\":9007199254740993}");

        assertThat(lastRun.get().message().at("/params/arguments"))
                .hasToString("{\"repo\":\"web\",\"size\":1,\"id\":9007199254740993}");
        assertThat(lastRun.get().headers().entries().toString() + lastRun.get().message())
                .doesNotContain(ann.token());
    }

    @Test
    void theVeryNextCallFollowsEachChange() {
        Caller cy = admin.caller("cy", "enforce", "files");
        long runs = server.runs();
        for (int round = 0; round < 10; round++) {
            admin.run("delegate", "--agent", "enforce", "--subject", "local/cy");
            assertThat(cy.call("write", GOOD).errorCode()).isZero();
            admin.run("grant", "--agent", "enforce", "--server", "files", "--tool", "ungranted");
            assertThat(cy.call("ungranted", "{}").errorCode()).isZero();

            admin.run("revoke", "--agent", "enforce", "--server", "files", "--tool", "ungranted");
            assertThat(cy.call("ungranted", "{}").errorCode()).isEqualTo(-31403);
            assertThat(cy.list().toolNames()).contains("write").doesNotContain("ungranted");
            admin.run("revoke", "--agent", "enforce", "--subject", "local/cy");
            assertThat(cy.call("write", GOOD).errorCode()).isEqualTo(-31403);
        }
        assertThat(server.runs() - runs).isEqualTo(20);
    }

    @Test
    void callsThatShareBatchesEachGetTheirOwnVerdict() {
        Caller ann = admin.caller("ann", "enforce", "files");
        long runs = server.runs();

        List<CompletableFuture<Caller.Reply>> replies = IntStream.range(0, 200)
                .mapToObj(i ->
                        ann.callAsync("write", "{\"repo\":\"%s\",\"size\":1}".formatted(i % 2 == 0 ? "web" : "r" + i)))
                .toList();

        for (int i = 0; i < replies.size(); i++) {
            assertThat(replies.get(i).join().errorCode()).isEqualTo(i % 2 == 0 ? 0 : -31403);
        }
        assertThat(server.runs() - runs).isEqualTo(100);
    }
}
