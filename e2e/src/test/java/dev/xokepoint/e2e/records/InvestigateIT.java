package dev.xokepoint.e2e.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.base.Splitter;
import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// From a reference code to its cause and its fix, and from report-only to enforce.
@ExtendWith(LogsOnFailure.class)
class InvestigateIT {
    private static final String SCHEMA = """
            {"type":"object","required":["repo","size","note"],
             "properties":{"repo":{"type":"string"},"size":{"type":"integer"},"note":{"type":"string"}}}""";

    private static CountingServer server;
    private static Instance instance;
    private static Admin admin;
    private static String policy;

    @BeforeAll
    static void start() throws Exception {
        server = new CountingServer(
                new CountingServer.Tool("push", SCHEMA, run -> run.text("ran")),
                new CountingServer.Tool("pull", SCHEMA, run -> run.text("ran")));
        instance = Instance.builder().start();
        admin = new Admin(instance);
        policy = """
                apiVersion: xokepoint/v1
                groups: [{name: local/eng, members: [local/ann, local/zoe]}]
                servers:
                  - name: git
                    url: "%s"
                    recordArgs: [size]
                    tools:
                      push: {resources: [{type: repo, id: args.repo}]}
                      pull: {resources: [{type: repo, id: args.repo}]}
                agents:
                  - name: bot
                    delegations: [{group: local/eng}]
                    grants: [{server: git, tools: [push], resources: {repo: [web]}}]
                  - name: lapsed
                    delegations: [{subject: local/ann}]
                    grants: [{server: git, tools: [push], resources: {repo: [web]}, expires: 2020-01-01T00:00:00Z}]
                  - name: scout
                    mode: report-only
                    delegations: [{subject: local/ann}]
                    grants:
                      - {server: git, tools: [push], resources: {repo: [web]}, conditions: [{name: polite, require: "args.note != 'rude'"}]}
                  - name: worker
                    delegations: [{subject: local/ann}]
                    grants:
                      - {server: git, tools: [push], resources: {repo: [web, api]}, conditions: [{name: civil, require: "args.note != 'rude'"}]}
                """.formatted(server.url());
        admin.apply(policy);
        admin.run("review", "git", "--approve-all");
    }

    @BeforeEach
    void restorePolicy() throws IOException {
        admin.apply(policy);
    }

    @AfterAll
    static void stop() {
        instance.close();
        server.close();
    }

    private static Caller.Reply call(Caller caller, String tool, String repo, int size, String note) {
        return caller.call(tool, "{\"repo\":\"%s\",\"size\":%d,\"note\":\"%s\"}".formatted(repo, size, note));
    }

    @ParameterizedTest(name = "{0} via {1}, {2} of {3}: {4}")
    @CsvSource(delimiter = '|', textBlock = """
            ann | bot    | push | api | resource_not_granted | 1
            ann | bot    | pull | web | no_grant             | 1
            bob | bot    | push | web | no_delegation        | 1
            bob | bot    | pull | api | no_delegation        | 2
            ann | lapsed | push | web | no_grant             | 1
            """)
    void theFixAllowsTheCallAndNoOther(
            String subject, String agent, String tool, String repo, String reason, int commands) {
        Caller caller = admin.caller(subject, agent, "git");
        JsonNode explained = admin.explain(call(caller, tool, repo, 1, "").referenceCode());

        assertThat(explained.get("reason").asString()).isEqualTo(reason);
        assertThat(explained.get("commands")).hasSize(commands);
        for (JsonNode command : explained.get("commands")) {
            admin.run(Splitter.on(' ').splitToStream(command.asString()).skip(1).toArray(String[]::new));
        }
        assertThat(call(caller, tool, repo, 1, "").errorCode()).isZero();
        assertThat(call(caller, tool, "other", 1, "").errorCode()).isEqualTo(-31403);
    }

    @Test
    void explainShowsThePolicyAsItStoodWhateverWasPasted() {
        Caller.Reply denied = call(admin.caller("ann", "bot", "git"), "push", "api", 1, "");
        admin.run("grant", "--agent", "bot", "--server", "git", "--tool", "push", "--resource", "repo=api");

        assertThat(admin.run("explain", "the", "agent", "got", denied.body()))
                .containsSubsequence(
                        denied.referenceCode(),
                        "✗ resources",
                        "The policy then",
                        "members: [local/ann]",
                        "group: local/eng",
                        "repo: [web]",
                        "Changed since:",
                        "~ grant",
                        "To allow it:",
                        "--resource repo=api")
                .doesNotContain("zoe", "scout", "pull");
    }

    @Test
    void changesAndMintedTokensAreInTheTrail() {
        admin.run("suspend", "agent", "lapsed");
        admin.run("resume", "agent", "lapsed");
        admin.caller("ann", "lapsed", "git");

        List<JsonNode> changes = instance.cli(
                        "audit", "search", "--kind", "change", "--agent", "lapsed", "--limit", "3", "--json")
                .jsonLines();
        assertThat(changes)
                .extracting(
                        it -> it.get("means").asString(), it -> it.get("who").asString())
                .containsExactly(
                        tuple("token", "local/admin"), tuple("resume", "local/admin"), tuple("suspend", "local/admin"));
        assertThat(admin.run("explain", changes.get(1).get("referenceCode").asString()))
                .contains("- suspension  agent lapsed  [widens access]");
        assertThat(admin.run("audit", "verify")).startsWith("The trail is intact");
    }

    @Test
    void suggestedGrantsCoverTheWouldDenyCallsAndNoMore() throws IOException {
        Caller scout = admin.caller("ann", "scout", "git");
        call(scout, "push", "web", 1, "");
        call(scout, "push", "api", 1, "");
        call(scout, "push", "web", 1, "rude");
        call(scout, "pull", "docs", 1, "");

        var suggested = instance.cli("suggest", "scout");
        assertThat(suggested.stdout())
                .containsSubsequence("[pull]", "repo: [docs]", "[push]", "repo: [api, web]", "polite");
        assertThat(suggested.stderr()).contains("calls of scout: 3", "Not true: polite");

        String draft = admin.run("suggest", "scout", "--whole").replace("mode: report-only", "mode: enforce");
        assertThat(replay(draft, "scout"))
                .containsExactly("WOULD_DENY > ALLOW", "WOULD_DENY > DENY", "WOULD_DENY > ALLOW");
        admin.apply(draft);
        assertThat(call(scout, "pull", "docs", 1, "").errorCode()).isZero();
        assertThat(call(scout, "push", "docs", 1, "").errorCode()).isEqualTo(-31403);
    }

    @Test
    void aReplaySaysWhatItCannotTell() throws IOException {
        Caller worker = admin.caller("ann", "worker", "git");
        call(worker, "push", "web", 9, "");
        call(worker, "push", "api", 1, "");
        call(worker, "push", "web", 1, "rude");
        worker.call("push", "{}");
        String civil = "{name: civil, require: \"args.note != 'rude'\"}";

        assertThat(replay(policy, "worker")).isEmpty();
        assertThat(replay(policy.replace("[web, api]", "[web]"), "worker")).containsExactly("ALLOW > DENY");
        assertThat(replay(policy.replace(civil, "{name: small, require: args.size < 5}"), "worker"))
                .containsExactly("DENY > ALLOW", "ALLOW > DENY");
        assertThat(replay(policy.replace(civil, civil + ", {name: brief, require: size(args.note) < 3}"), "worker"))
                .containsExactly("ALLOW > UNKNOWN", "ALLOW > UNKNOWN");
        assertThat(admin.run(
                        "replay", "-f", file(policy.replace("id: args.repo", "id: args.note")), "--agent", "worker"))
                .contains("does not show the arguments that name its repo", "Cannot tell: 3. The same: 1.");
    }

    /// Newest first.
    private static List<String> replay(String draft, String agent) throws IOException {
        return instance.cli("replay", "-f", file(draft), "--agent", agent, "--json").jsonLines().stream()
                .map(call -> call.get("verdict").asString() + " > "
                        + call.get("draftVerdict").asString())
                .toList();
    }

    private static String file(String draft) throws IOException {
        return Files.writeString(instance.data().resolveSibling("draft.yaml"), draft)
                .toString();
    }
}
