package dev.xokepoint.e2e.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.xokepoint.cli.client.AdminApi;
import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.CountingServer.Tool;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// Export, history and rollback, and the documents that describe the file and the API.
@ExtendWith(LogsOnFailure.class)
class HistoryIT {
    private static final String PATH = """
            {"type":"object","required":["path"],"properties":{"path":{"type":"string"}}}""";
    private static final AtomicInteger runs = new AtomicInteger();

    private static CountingServer server;
    private static Instance instance;
    private static Admin admin;
    private static AdminApi api;
    private static String policy;

    private Caller ann;
    private String start;

    @BeforeAll
    static void start() throws Exception {
        server = new CountingServer(new Tool("read", PATH, run -> run.text("run " + runs.incrementAndGet())));
        instance = Instance.builder().start();
        admin = new Admin(instance);
        api = new AdminApi(instance.runtime().adminUrl(), instance.adminToken(), "It has stopped.");
        policy = """
                apiVersion: xokepoint/v1
                servers:
                  - {name: files, url: "%s", tools: {read: {resources: [{type: path, id: args.path}]}}}
                agents:
                  - name: bot
                    delegations: [{subject: local/ann}]
                    grants: [{server: files, tools: [read], resources: {path: [/a]}}]
                """.formatted(server.url());
    }

    @AfterAll
    static void stop() throws Exception {
        instance.close();
        server.close();
    }

    @BeforeEach
    void reset() throws Exception {
        admin.apply(policy);
        admin.run("review", "files");
        admin.run("review", "files", "--approve", "read");
        ann = admin.caller("ann", "bot", "files");
        start = latest();
    }

    @Test
    void anExportPlansNoChange() throws Exception {
        admin.run("delegate", "--agent", "bot", "--group", "local/a: #\u200b'\"🌍", "--expires", "1h");
        admin.run("grant", "--agent", "bot", "--server", "files", "--tool", "read", "--under", "path=/data");

        assertThat(runsOf("/data/x")).isOne();
        assertThat(runsOf("/database")).isZero();
        for (String text : List.of(admin.run("export"), admin.run("export", "--json"))) {
            assertThat(admin.run("plan", "-f", file(text), "--exit-code")).isEqualTo("Nothing to change.");
        }
        assertFits(
                instance.cli("schema").json(), instance.cli("export", "--json").json());
    }

    @Test
    void aRollbackShowsItsWideningsAsksAndHoldsForTheNextCall() {
        admin.run("revoke", "--agent", "bot", "--subject", "ann");
        admin.run("agent", "add", "later");
        Output unasked = instance.cli("rollback", start);

        assertThat(unasked.stdout())
                .containsPattern("bot: local/ann +\\[widens access]")
                .contains("- agent");
        assertThat(unasked.stderr()).contains("pass --yes");
        assertThat(runsOf("/a")).isZero();

        JsonNode result = instance.cli("rollback", start, "--yes", "--json").json();

        assertThat(runsOf("/a")).isOne();
        assertThat(admin.run("history", result.get("change").asString()))
                .contains("by local/admin: rollback " + start, "+ delegation", "later");
        assertThat(admin.run("rollback", start)).isEqualTo("Nothing to change.");
    }

    @Test
    void aRollbackLeavesApprovalsSuspensionsAndSecrets() throws Exception {
        admin.run("secret", "set", "key", "-f", file("canary-value"));
        String secret = admin.run("history", latest(), "--json");
        admin.run("suspend", "subject", "local/ann");
        admin.run("review", "files", "--reject", "read");
        assertThat(admin.run("history", latest())).containsPattern("review +files/read +rejected");
        admin.run("agent", "disable", "bot");

        assertThat(instance.cli("rollback", start, "--yes", "--json").json().findValuesAsString("kind"))
                .containsExactly("agent");
        // These fail if there is nothing to lift or remove.
        admin.run("resume", "subject", "local/ann");
        admin.run("secret", "remove", "key");
        assertThat(runsOf("/a")).isZero();
        assertThat(secret).endsWith("""
                "steps":[{"action":"add","kind":"secret","name":"key","detail":"","widens":false}]}""");
    }

    @Test
    void aSecretAmongTheArgumentsIsNeitherStoredNorPrinted() {
        Output refused = instance.cli("secret", "set", "key", "canary-value");

        assertThat(refused.stderr()).contains("standard input").doesNotContain("canary");
        assertThat(latest()).isEqualTo(start);
    }

    @Test
    void aRollbackThatMovesAServerVoidsItsReviews() throws Exception {
        admin.apply(policy.replace(server.url().toString(), server.url() + "?moved"));
        admin.run("review", "files", "--approve", "read");

        assertThat(instance.cli("rollback", start, "--yes").stderr()).contains("loses its reviews", "review files");
        assertThat(runsOf("/a")).isZero();
    }

    @Test
    void aRollbackMustFitTheSchemasApprovedSince() throws Exception {
        admin.run("review", "files", "--reject", "read");
        admin.apply(policy.replace("args.path", "args.file"));
        String misfit = latest();
        admin.apply(policy);
        admin.run("review", "files", "--approve", "read");

        assertThat(instance.cli("rollback", misfit, "--yes").stderr()).contains("In the tool files/read", "args.file");
        assertThat(runsOf("/a")).isOne();
    }

    @Test
    void onlyThePlanThatWasShownIsApplied() {
        String route = "history/" + start + "/rollback";
        admin.run("agent", "disable", "bot");
        ObjectNode shown = AdminApi.body().set("plan", api.get(route).get("plan"));
        admin.run("revoke", "--agent", "bot", "--subject", "ann");

        assertThatThrownBy(() -> api.post(route, shown)).hasMessageContaining("Plan again");
        assertThat(instance.cli("rollback", "99999", "--yes").stderr()).contains("no change 99999");
        assertThat(instance.cli("rollback", "0", "--yes").stderr()).contains("whole number from 1");
    }

    @Test
    void theHistoryIsPagedNewestFirst() {
        List<JsonNode> all =
                instance.cli("history", "--json", "--limit", "5000").jsonLines();
        String second = all.get(1).get("change").asString();

        assertThat(all.reversed())
                .extracting(entry -> entry.get("change").asLong())
                .isSorted()
                .startsWith(1L);
        assertThat(instance.cli("history", "--json", "--before", second, "--limit", "2")
                        .jsonLines())
                .isEqualTo(all.subList(2, 4));
        assertThat(instance.cli("history", "--limit", "2").stderr()).contains("history --before " + second);
        assertThat(admin.run("history", "--limit", "5000")).containsPattern("Z +local/admin +review +1 review\\b");
    }

    @Test
    void answersFitTheOpenApiDocument() {
        var document = (ObjectNode) api.get("openapi.json");
        Map.of(
                        "history",
                        "Page",
                        "history/" + start,
                        "Change",
                        "history/1/rollback",
                        "Plan",
                        "export",
                        "Export",
                        "lock",
                        "Lock",
                        "servers/files/review",
                        "Review",
                        "records/" + ann.call("read", "{\"path\":\"/b\"}").referenceCode(),
                        "Record")
                .forEach((route, type) ->
                        assertFits(document.deepCopy().put("$ref", "#/components/schemas/" + type), api.get(route)));
    }

    @Test
    void bashCompletesCommandsAndFlags() throws Exception {
        String script = """
                source "$0"
                try() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"; _complete_xokepoint; echo "${COMPREPLY[*]}"; }
                try xokepoint rollb
                try xokepoint grant --und""";
        var bash = new ProcessBuilder("bash", "-c", script, file(admin.run("completion", "bash")));

        assertThat(Output.of(bash).ok().lines()).containsExactly("rollback", "--under");
    }

    @Test
    void helpFindsACommandOrItsNearestName() {
        assertThat(admin.run("help")).contains("rollback", "New here?");
        assertThat(admin.run("help", "secret", "set"))
                .startsWith("Usage: xokepoint secret set")
                .contains("--data");
        assertThat(instance.cli("help", "rolback").stderr()).contains("Did you mean \"rollback\"?");
    }

    private int runsOf(String path) {
        int before = runs.get();
        ann.call("read", "{\"path\":\"" + path + "\"}");
        return runs.get() - before;
    }

    private static String latest() {
        return instance.cli("history", "--limit", "1", "--json")
                .json()
                .get("change")
                .asString();
    }

    private static String file(String text) throws Exception {
        Path file = instance.data().resolveSibling("input");
        return Files.writeString(file, text).toString();
    }

    private static void assertFits(JsonNode schema, JsonNode value) {
        var registry = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
        assertThat(registry.getSchema(schema).validate(value)).as("%s", value).isEmpty();
    }
}
