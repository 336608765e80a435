package dev.xokepoint.e2e.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.hash.Hashing;
import dev.xokepoint.audit.Audit;
import dev.xokepoint.cli.stores.Postgres;
import dev.xokepoint.e2e.Site;
import dev.xokepoint.e2e.harness.CountingServer;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Output;
import dev.xokepoint.e2e.harness.Trail;
import dev.xokepoint.e2e.rig.PdpUnderTest;
import dev.xokepoint.e2e.rig.Rig;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.proto.pdp.v1.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `migrate`, `backup` and `restore` on an operator's own PostgreSQL and OpenFGA.
class OwnDatabaseIT {
    private static Rig rig;

    @TempDir
    private Path files;

    /// The catalog's settings, and the other two keys.
    private final Map<String, String> environment = new HashMap<>();

    OwnDatabaseIT() throws IOException {
        Settings settings = rig.settings(Role.CATALOG, Map.of("OPENFGA_URL", rig.openFgaUrl()));
        for (String name : List.of(
                "DATABASE_URL",
                "DATABASE_USER",
                "DATABASE_PASSWORD",
                "OPENFGA_URL",
                "OPENFGA_KEY",
                "MASTER_KEY",
                "AUDIT_KEY",
                "DIGEST_KEY")) {
            environment.put(Settings.PREFIX + name, settings.require(name));
        }
    }

    @BeforeAll
    static void start() throws Exception {
        rig = new Rig();
    }

    @AfterAll
    static void stop() throws IOException {
        rig.close();
    }

    @Test
    void aPdpThatOutlivesTheDatabaseAllowsNothingFromTheRestoreToItsConfirmation() throws Exception {
        try (var site = new Site();
                var server = new CountingServer(new CountingServer.Tool("read", "{\"type\":\"object\"}", _ -> {}));
                var pdp = new PdpUnderTest(rig, Map.of(), InstantSource.system())) {
            rig.admin().apply("""
                    apiVersion: xokepoint/v1
                    connections: [{name: corp, issuer: "%1$s", jwksUri: "%1$s/keys"}]
                    servers: [{name: git, url: "%2$s"}]
                    agents:
                      - {name: bot, clients: {corp: bot}, delegations: [{subject: corp/alice}], grants: [{server: git, tools: [read]}]}
                    """.formatted(site.url(), server.url()));
            rig.admin().post("servers/git/review", Map.of("approveAll", true));
            String alice = site.sign(site.claims(Rig.mcpUrl("git"), "alice", "bot"));
            String bob = site.sign(site.claims(Rig.mcpUrl("git"), "bob", "bot"));
            run("backup", file("backup")).ok();
            // The old store is now ahead of the backup.
            Instance.cli(
                            Map.of(
                                    "XOKEPOINT_URL",
                                    rig.admin().url().toString(),
                                    "XOKEPOINT_TOKEN",
                                    rig.admin().token()),
                            "delegate",
                            "--agent",
                            "bot",
                            "--subject",
                            "corp/bob")
                    .ok();
            rig.killCatalog();
            assertThat(outcome(pdp, bob)).isEqualTo("allow");
            sql(Postgres.XOKEPOINT, "drop schema catalog, audit cascade");

            run("restore", file("backup"), "--keys", file("backup.keys")).ok();

            assertThat(outcome(pdp, bob)).isEqualTo("block openfga_unavailable");
            Rig.awaitReady(rig.startCatalog(rig.openFgaUrl()));
            await().until(() -> {
                assertThat(pdp.decide(alice, "read", Map.of()).join().getVerdict())
                        .isEqualTo(Verdict.VERDICT_BLOCK);
                return outcome(pdp, alice).equals("block restore_unconfirmed");
            });
            assertThat(pdp.list(alice).join()).containsExactly("503");
            rig.admin().post("restore/confirm", Map.of());
            assertThat(outcome(pdp, alice)).isEqualTo("allow");
            assertThat(outcome(pdp, bob)).isEqualTo("deny no_delegation");
        }
    }

    @Test
    void aBackupOverwritesNothingAndTakesOnlyTheRightKeys() throws Exception {
        run("backup", file("monday"), "--keys", file("keys")).ok();
        run("backup", file("tuesday"), "--keys", file("keys")).ok();
        byte[] monday = Files.readAllBytes(files.resolve("monday"));

        assertThat(run("backup", file("monday")).stderr()).contains("monday already exists");
        assertThat(run("backup", file("new"), "--keys", file("monday")).stderr())
                .contains("monday already exists");
        assertThat(run("backup", file("new"), "--keys", file("new")).stderr()).contains("a file of their own");
        // The trail can tell its key once it has a checkpoint.
        rig.admin().post("keys/rotate", Map.of());
        await().until(() -> isTrue(Postgres.XOKEPOINT, "exists (select from audit.checkpoints)"));
        for (String key : List.of("XOKEPOINT_AUDIT_KEY", "XOKEPOINT_MASTER_KEY")) {
            environment.put(key, Credentials.generate());
            assertThat(run("backup", file("new")).stderr()).contains(key + " is not the key");
        }

        assertThat(files.resolve("monday")).hasBinaryContent(monday);
        assertThat(files.toFile().list()).containsExactlyInAnyOrder("monday", "tuesday", "keys");
    }

    @Test
    void migratePreparesBothSchemasAndRefusesANewerOne() throws Exception {
        String database = useNewDatabase();
        assertThat(run("backup", file("backup")).stderr()).contains("nothing to back up");

        assertThat(run("migrate").ok()).contains("Made the catalog schema", "Made the audit schema");
        assertThat(run("migrate").ok()).contains("catalog schema is up to date", "audit schema is up to date");

        sql(database, """
                insert into audit.flyway_schema_history
                values (999, '999', 'later', 'SQL', 'V999__later.sql', 1, 'xokepoint', now(), 1, true)""");
        for (Output refused : List.of(run("migrate"), run("backup", file("backup")))) {
            assertThat(refused.stderr()).contains("from a newer release", "audit schema has version 999");
        }
        assertThatThrownBy(() -> Audit.start(new Settings(environment), InstantSource.system()))
                .hasMessageContaining("from a newer release");
    }

    @Test
    void aRestoreThatIsRefusedLeavesTheDatabaseAsItWas() throws Exception {
        String[] restore = {"restore", Released.BACKUP.toString(), "--keys", Released.KEYS.toString()};
        assertThat(run(restore).stderr()).contains("XOKEPOINT_MASTER_KEY is set to another key");
        List.of("MASTER", "AUDIT", "DIGEST").forEach(key -> environment.remove("XOKEPOINT_" + key + "_KEY"));
        assertThat(run(restore).stderr()).contains("The database is not empty");

        String database = useNewDatabase();
        assertThat(run("restore", fromANewerRelease(), "--keys", Released.KEYS.toString())
                        .stderr())
                .contains("The backup is from a newer release", "version 999");
        // This fails last of all, when every row is in.
        environment.put("XOKEPOINT_OPENFGA_KEY", "wrong");
        assertThat(run(restore).stderr()).contains("the old store cannot be retired");
        environment.remove("XOKEPOINT_OPENFGA_URL");
        assertThat(run(restore).stderr()).contains("XOKEPOINT_OPENFGA_URL is not set");

        assertThat(isTrue(database, "exists (select from pg_namespace where nspname ~ '^(restoring|catalog|audit)')"))
                .isFalse();
    }

    private String fromANewerRelease() throws IOException {
        String text = Files.readString(Released.BACKUP, ISO_8859_1);
        String content = text.substring(0, text.lastIndexOf('\n', text.length() - 2))
                .replaceFirst("\"version\":1", "\"version\":999");
        String checksum = Hashing.sha256().hashString(content, ISO_8859_1).toString();
        var sealed = new StringBuilder(content + "\n" + checksum);
        for (String line : Files.readAllLines(Released.KEYS).subList(1, 4)) {
            byte[] key = line.substring(line.indexOf('=') + 1).getBytes(UTF_8);
            sealed.append(' ').append(Hashing.hmacSha256(key).hashString("xokepoint backup " + checksum, UTF_8));
        }
        return Files.writeString(files.resolve("newer"), sealed + "\n", ISO_8859_1)
                .toString();
    }

    private String useNewDatabase() throws IOException, SQLException {
        String name = "empty_" + UUID.randomUUID().toString().substring(0, 8);
        sql(Postgres.NAME, "create database " + name + " owner " + Postgres.XOKEPOINT);
        environment.compute("XOKEPOINT_DATABASE_URL", (_, url) -> url.replace("/xokepoint", "/" + name));
        return name;
    }

    private Connection connect(String database) throws IOException, SQLException {
        return database.startsWith("empty_")
                ? DriverManager.getConnection(
                        environment.get("XOKEPOINT_DATABASE_URL"),
                        Postgres.XOKEPOINT,
                        environment.get("XOKEPOINT_DATABASE_PASSWORD"))
                : Trail.connect(rig.data(), database);
    }

    private void sql(String database, String statement) throws IOException, SQLException {
        try (var connection = connect(database);
                var sql = connection.createStatement()) {
            sql.execute(statement);
        }
    }

    private boolean isTrue(String database, String expression) throws IOException, SQLException {
        try (var connection = connect(database);
                var select = connection.prepareStatement("select " + expression);
                var row = select.executeQuery()) {
            return row.next() && row.getBoolean(1);
        }
    }

    private static String outcome(PdpUnderTest pdp, String token) {
        return PdpUnderTest.outcome(
                rig.records(List.of(pdp.decide(token, "read", Map.of()).join())).getFirst());
    }

    private Output run(String... command) {
        return Instance.cli(environment, command);
    }

    private String file(String name) {
        return files.resolve(name).toString();
    }
}
