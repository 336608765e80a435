package dev.xokepoint.e2e.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.LogsOnFailure;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Output;
import dev.xokepoint.e2e.oauth.Browser.Page;
import dev.xokepoint.e2e.oauth.Office;
import dev.xokepoint.e2e.oauth.Provider;
import dev.xokepoint.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/// Backups of a data folder, restored into an empty one.
@ExtendWith(LogsOnFailure.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BackupIT {
    private static final String SECRET = "canary-upstream-secret";
    private static final int MAX_CALLS = 20_000;

    @TempDir
    private static Path files;

    private static Office office;
    private static Instance instance;
    private static Admin admin;

    @BeforeAll
    static void start() throws Exception {
        office = new Office();
        instance = office.instance;
        admin = office.admin;
    }

    @AfterAll
    static void stop() {
        office.close();
    }

    @Test
    @Order(1)
    void aUsedInstanceComesBackWholeAndRunsNothingUntilItIsConfirmed() throws Exception {
        try (var vault = new CountingServer(new CountingServer.Tool(
                "open", "{\"type\":\"object\"}", run -> run.text(run.headers().get("Authorization", "none"))))) {
            String policy = use(vault);
            office.provider.signsIn("carol", "eng");
            Page carol = office.app("assistant").signIn();
            String alice = admin.caller("alice", "keeper", "vault").token();
            String automation = admin.run("admin-token", "create", "ci", "--role", "admin");
            String export = admin.run("export");
            List<JsonNode> history = list("history");

            Path backup = files.resolve("used.backup");
            List<String> before = backUpUnderLoad(backup, new Caller(instance.mcpUrl("vault"), alice), vault);
            admin.run("admin-token", "revoke", "ci");
            assertThat(office.app("assistant").refresh(carol).status()).isEqualTo(200);
            assertHoldsNoSecret(backup, automation, carol.text("refresh_token"));
            assertThat(instance.cli("restore", backup.toString(), "--keys", backup + ".keys")
                            .stderr())
                    .contains("is not empty");

            assertThat(restore(backup, Path.of(backup + ".keys"))).contains("confirm-restore");

            assertThat(instance.terminal()).contains("Every call is blocked", "confirm-restore");
            assertThat(admin.run("export")).isEqualTo(export);
            assertThat(list("history")).endsWith(history.toArray(JsonNode[]::new));
            assertThat(codes()).containsAll(before);
            assertThat(office.app("assistant").refresh(carol).text("error")).isEqualTo("invalid_grant");
            assertThat(as(automation, "confirm-restore").stderr()).contains("local/token:ci is suspended");

            var caller = new Caller(instance.mcpUrl("vault"), alice);
            long runs = vault.runs();
            assertHeld(caller);
            admin.apply(policy + "  - name: latecomer\n");
            admin.run("rollback", history.getFirst().get("change").asString(), "--yes");
            admin.run("resume", "subject", "local/token:ci");
            String responder = admin.run("admin-token", "create", "oncall", "--role", "responder");
            assertThat(as(responder, "confirm-restore").stderr()).contains("admin");
            assertHeld(caller);
            assertThat(vault.runs()).isEqualTo(runs);

            as(automation, "confirm-restore").ok();

            assertThat(caller.call("open", "{}").body()).contains("Bearer " + SECRET);
            assertThat(vault.runs()).isEqualTo(runs + 1);
            assertThat(new Caller(instance.mcpUrl("git"), carol.text("access_token"))
                            .call("read", "{}")
                            .body())
                    .contains("ran");
            for (List<JsonNode> changes : List.of(list("history"), list("audit", "search", "--kind", "change"))) {
                assertThat(changes)
                        .extracting(change -> text(change, "who") + " " + text(change, "means"))
                        .containsSubsequence("local/token:ci confirm-restore", "xokepoint restore");
            }
            admin.run("audit", "verify");
        }
    }

    /// The files are what release 0.1.0 stored and showed. They never change, and their keys are only for this test.
    @Test
    @Order(2)
    void whatTheFirstReleaseStoredStillOpens() throws Exception {
        Path release = Released.FOLDER;

        assertThat(restore(Released.BACKUP, Released.KEYS)).contains("Migrated the catalog schema from version 1");

        assertThat(admin.run("export"))
                .isEqualTo(Files.readString(release.resolve("export.yaml")).strip());
        admin.run("lock", "-o", files.resolve("lock").toString());
        assertThat(files.resolve("lock")).hasSameTextualContentAs(release.resolve("xokepoint.lock"));
        assertShows(list("history"), release.resolve("history.jsonl"), "change");
        assertShows(list("audit", "search"), release.resolve("records.jsonl"), "referenceCode");
        for (JsonNode change : list("history")) {
            admin.run("history", text(change, "change"));
        }
        admin.run("confirm-restore");
        assertThat(admin.caller("alice", "triage", "demo").list().toolNames())
                .containsExactly("create_issue", "list_issues");
        assertThat(admin.caller("bob", "triage", "demo").list().toolNames()).isEmpty();
        admin.run("audit", "verify");
    }

    /// Returns the policy.
    private static String use(CountingServer vault) throws IOException {
        admin.run(
                "secret",
                "set",
                "vault",
                "--file",
                Files.writeString(files.resolve("secret"), SECRET).toString());
        String policy = office.policy.replace(
                        "servers:\n",
                        "servers:\n  - {name: vault, url: '%s', auth: {bearerSecret: vault}}\n".formatted(vault.url()))
                + "  - {name: keeper, delegations: [{subject: local/alice}], grants: [{server: vault, tools: [open]}]}\n";
        admin.apply(policy);
        admin.run("review", "vault", "--approve-all");
        return policy;
    }

    /// Returns the codes of the records from before it.
    private static List<String> backUpUnderLoad(Path backup, Caller caller, CountingServer vault) {
        var done = new AtomicBoolean();
        var load = CompletableFuture.runAsync(
                () -> {
                    for (int i = 0; i < MAX_CALLS && !done.get(); i++) {
                        assertThat(caller.call("open", "{}").body()).contains(SECRET);
                    }
                },
                Thread::startVirtualThread);
        try {
            await().until(() -> vault.runs() > 20);
            List<String> before = codes();
            long runs = vault.runs();
            admin.run("backup", backup.toString());
            assertThat(vault.runs()).isGreaterThan(runs);
            return before;
        } finally {
            done.set(true);
            load.join();
        }
    }

    private static void assertHoldsNoSecret(Path backup, String... tokens) throws IOException {
        Path keys = Path.of(backup + ".keys");
        List<String> secrets = new ArrayList<>(List.of(SECRET, Provider.SECRET, instance.adminToken(), "\"d\":"));
        secrets.addAll(List.of(tokens));
        for (Path secret : MoreFiles.listFiles(instance.data().resolve("secrets"))) {
            secrets.add(Files.readString(secret).strip());
        }
        byte[] bytes = Files.readAllBytes(backup);
        String raw = new String(bytes, ISO_8859_1);
        int rows = raw.indexOf("}\n") + 2;
        try (var unpacked = new GZIPInputStream(new ByteArrayInputStream(bytes, rows, bytes.length))) {
            assertThat(raw + new String(unpacked.readAllBytes(), ISO_8859_1))
                    .contains("local/alice")
                    .doesNotContain(secrets);
        }
        for (Path file : List.of(backup, keys)) {
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    private static void assertHeld(Caller caller) {
        for (Caller.Reply reply : List.of(caller.call("open", "{}"), caller.list())) {
            assertThat(reply.status()).isEqualTo(503);
            JsonNode record = admin.explain(reply.referenceCode());
            assertThat(text(record, "verdict") + " " + text(record, "reason")).isEqualTo("BLOCK restore_unconfirmed");
            assertThat(text(record, "fix")).contains("xokepoint confirm-restore");
        }
    }

    /// A later release may show more of each.
    private static void assertShows(List<JsonNode> shown, Path expected, String id) throws IOException {
        assertThat(Files.readAllLines(expected)).isNotEmpty().allSatisfy(line -> {
            JsonNode was = Json.TRUSTED.mapper().readTree(line);
            assertThat(shown)
                    .filteredOn(now -> now.path(id).equals(was.get(id)))
                    .singleElement()
                    .satisfies(now -> assertThat(now.properties()).containsAll(was.properties()));
        });
    }

    /// Starts the instance on what it has restored, and returns what the command said.
    private static String restore(Path backup, Path keys) throws IOException {
        instance.stop();
        MoreFiles.deleteRecursively(instance.data(), RecursiveDeleteOption.ALLOW_INSECURE);
        String said = admin.run("restore", backup.toString(), "--keys", keys.toString());
        instance.restart();
        return said;
    }

    private static Output as(String token, String command) {
        return Instance.cli(Map.of("XOKEPOINT_URL", instance.runtime().adminUrl(), "XOKEPOINT_TOKEN", token), command);
    }

    private static List<String> codes() {
        return list("audit", "search").stream()
                .map(record -> text(record, "referenceCode"))
                .toList();
    }

    private static List<JsonNode> list(String... command) {
        List<String> words = new ArrayList<>(List.of(command));
        words.addAll(List.of("--json", "--limit", "100000"));
        return instance.cli(words.toArray(String[]::new)).jsonLines();
    }

    private static String text(JsonNode object, String field) {
        return object.get(field).asString();
    }
}
