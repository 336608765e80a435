package dev.xokepoint.e2e.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.e2e.harness.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/// What Compose renders. [RenderedIT] runs it.
class ComposeIT {
    @TempDir
    static Path folder;

    private static Compose compose;

    @BeforeAll
    static void initialize() throws IOException {
        Tools.require("docker-compose", "version");
        Tools.require("openssl", "version");
        compose = Compose.initialize(folder.resolve("a folder"));
    }

    @Test
    void thereIsNoDefaultSecret() throws IOException {
        Output refusal = Compose.config(Compose.copy(folder.resolve("bare")));

        assertThat(refusal.exitCode()).isNotZero();
        assertThat(refusal.stderr()).contains("run ./init");
    }

    @Test
    void aSecondInitKeepsEverySecretAndOnlyTheOwnerReadsThem() throws IOException {
        String key = Files.readString(compose.secret("tls/pep.key"));
        String token = Files.readString(compose.secret("admin-token"));

        Tools.run(compose.folder().resolve("init")).ok();

        assertThat(Compose.config(compose.folder()).json()).isEqualTo(compose.model());
        assertThat(compose.secret("tls/pep.key")).hasContent(key);
        assertThat(compose.secret("admin-token")).hasContent(token);
        assertThat(compose.secret("tls/ca.key")).doesNotExist();
        for (String name : List.of(".env", "secrets")) {
            var permissions = Files.getPosixFilePermissions(compose.folder().resolve(name));
            assertThat(PosixFilePermissions.toString(permissions)).endsWith("------");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PEP_CREDENTIAL            | pep
            PDP_CREDENTIAL            | pdp
            CATALOG_CREDENTIAL        | catalog
            MASTER_KEY                | catalog
            AUDIT_KEY                 | audit
            DIGEST_KEY                | pdp
            OPENFGA_KEY               | catalog openfga pdp
            DATABASE_PASSWORD         | audit catalog postgres
            OPENFGA_DATABASE_PASSWORD | openfga openfga-migrate postgres
            POSTGRES_PASSWORD         | postgres
            GRAFANA_PASSWORD          | grafana
            """)
    void aSecretGoesOnlyToThoseWhoNeedIt(String name, String holders) throws IOException {
        String secret = Files.readAllLines(compose.folder().resolve(".env")).stream()
                .filter(line -> line.startsWith(name + "="))
                .findAny()
                .orElseThrow()
                .substring(name.length() + 1);

        assertThat(compose.model().get("services").propertyNames())
                .filteredOn(service -> compose.service(service).toString().contains(secret))
                .containsExactlyInAnyOrder(holders.split(" "));
    }

    @Test
    void onlyWhatPeopleUseIsPublishedAndOnlyOnLoopback() {
        assertThat(compose.model().get("services").findParents("published"))
                .map(port -> port.get("host_ip").asString() + ":"
                        + port.get("published").asString())
                .containsExactlyInAnyOrder("127.0.0.1:8080", "127.0.0.1:8081", "127.0.0.1:16686", "127.0.0.1:3000");
    }

    @Test
    void everyMountedFileExists() {
        List<JsonNode> binds = compose.model().get("services").findParents("bind");

        assertThat(binds)
                .isNotEmpty()
                .allMatch(bind -> Files.exists(Path.of(bind.get("source").asString())));
    }
}
