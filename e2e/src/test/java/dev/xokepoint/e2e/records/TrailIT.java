package dev.xokepoint.e2e.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.xokepoint.audit.chain.Retention;
import dev.xokepoint.audit.chain.Seals;
import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Trail;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// Searching the records and proving them whole. The last tests damage them.
@ExtendWith(LogsOnFailure.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TrailIT {
    private static final int CALLS = 1200;

    private static CountingServer server;
    private static Instance instance;
    private static Admin admin;
    private static Caller ann;

    @BeforeAll
    static void start() throws Exception {
        server = new CountingServer(new CountingServer.Tool("push", "{\"type\":\"object\"}", run -> run.text("ran")));
        instance = Instance.builder().start();
        admin = new Admin(instance);
        admin.apply("""
                apiVersion: xokepoint/v1
                servers: [{name: git, url: "%s", tools: {push: {resources: [{type: repo, id: args.repo}]}}}]
                agents:
                  - {name: bot, delegations: [{subject: local/ann}], grants: [{server: git, tools: [push], resources: {repo: [r0, r1]}}]}
                """.formatted(server.url()));
        admin.run("review", "git", "--approve-all");
        ann = admin.caller("ann", "bot", "git");
        for (int round = 0; round < CALLS / 30; round++) {
            IntStream.range(0, 30)
                    .mapToObj(i -> ann.callAsync("push", "{\"repo\":\"r" + i % 3 + "\"}"))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        admin.caller("bob", "bot", "git").call("=cmd|'a,b'", "{}");
    }

    @AfterAll
    static void stop() {
        instance.close();
        server.close();
    }

    private static List<JsonNode> search(String options) {
        return instance.cli(Stream.concat(Stream.of("audit", "search", "--json"), Stream.of(options.split(" ")))
                        .toArray(String[]::new))
                .jsonLines();
    }

    @Order(1)
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --agent bot --limit 5000                        | 1201
            --agent bot                                     | 50
            --subject ann --tool push --limit 1100          | 1100
            --verdict allow --server git --limit 5000       | 800
            --resource r1 --since 1h --limit 5000           | 400
            --reason resource_not_granted --limit 5000      | 400
            --resource r1 --verdict DENY                    | 0
            --subject local/bob                             | 1
            --agent bot --since 2999-01-01T00:00:00Z        | 0
            """)
    void aSearchFindsEachMatchOnce(String options, int matches) {
        assertThat(search(options))
                .extracting(record -> record.get("referenceCode"))
                .hasSize(matches)
                .doesNotHaveDuplicates();
    }

    @Order(2)
    @Test
    void aLineIsAWholeRecordAndItsTraceFindsIt() {
        await().until(
                        () -> search("--verdict ALLOW --limit 1")
                                .getFirst()
                                .get("outcome")
                                .asString(),
                        "succeeded"::equals);
        JsonNode found = search("--verdict ALLOW --limit 1").getFirst();

        assertThat(admin.explain(found.get("referenceCode").asString()).properties())
                .containsAll(found.properties());
        assertThat(search("--trace " + found.get("traceId").asString())).containsExactly(found);
        assertThat(instance.cli("audit", "search", "--reason", "no_grnat").stderr())
                .contains("Did you mean \"no_grant\"?");
    }

    @Order(2)
    @Test
    void anAgentsTextIsNoFormula() {
        assertThat(admin.run("audit", "search", "--subject", "bob", "--csv")).contains(",git,\"'=cmd|'a,b'\",");
    }

    @Order(3)
    @Test
    @Timeout(60)
    void tailPrintsNewRecords() throws Exception {
        Process tail = Launcher.command(List.of(
                        "audit",
                        "tail",
                        "--resource",
                        "new",
                        "--data",
                        instance.data().toString()))
                .start();
        try {
            for (int i = 0; i < 2; i++) {
                String code = ann.call("push", "{\"repo\":\"new\"}").referenceCode();
                assertThat(tail.inputReader().readLine()).contains(code, "DENY", "local/ann via bot");
            }
        } finally {
            tail.descendants().forEach(ProcessHandle::destroy);
            tail.destroy();
        }
    }

    @Order(4)
    @Test
    void verificationSurvivesRetention() throws Exception {
        Instant cutoff = Instant.now();
        String kept = ann.call("push", "{\"repo\":\"kept\"}").referenceCode();
        assertThat(admin.run("audit", "verify")).startsWith("The trail is intact");

        try (var database = Trail.connect(instance)) {
            database.setSchema("audit");
            database.setAutoCommit(false);
            Retention.prune(database, new Seals(Trail.key(instance)), cutoff);
            database.commit();
        }

        assertThat(search("--agent bot")).singleElement().asString().contains(kept);
        assertThat(admin.run("audit", "verify")).startsWith("The trail is intact");
    }

    @Order(5)
    @Test
    void anExportedCheckpointCoversACutOffTail() throws Exception {
        ann.call("push", "{\"repo\":\"cut\"}");
        var file = Files.writeString(
                instance.data().resolveSibling("checkpoint"), admin.run("audit", "checkpoint") + "\r\n");
        sql("delete from audit.commits where id = (select max(id) from audit.commits)");
        assertThat(instance.cli("audit", "verify").stdout()).contains("A commit is missing");
        sql("delete from audit.checkpoints where not pruned");
        assertThat(instance.cli("audit", "verify").exitCode()).isZero();

        var verified = instance.cli("audit", "verify", "--checkpoint", file.toString());

        assertThat(verified.exitCode()).isNotZero();
        assertThat(verified.stdout()).contains("removed: A commit is missing after XK-");
    }

    @Order(6)
    @Test
    void anEditedRecordIsNamed() throws Exception {
        String code = ann.call("push", "{\"repo\":\"secret\"}").referenceCode();
        sql("""
                update audit.commits set entries = overlay(entries placing 'public' from position('secret' in entries))
                where position('secret' in entries) > 0""");

        assertThat(instance.cli("audit", "verify").stdout()).containsPattern("edited: .*" + code);
    }

    private static void sql(String statement) throws Exception {
        try (var database = Trail.connect(instance)) {
            assertThat(database.createStatement().executeUpdate(statement)).isPositive();
        }
    }
}
