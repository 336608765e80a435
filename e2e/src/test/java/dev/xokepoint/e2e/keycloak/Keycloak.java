package dev.xokepoint.e2e.keycloak;

import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.xokepoint.e2e.harness.Output;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Fetch;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/// A real Keycloak with the realm `acme`, on a free loopback port. It starts in the background.
final class Keycloak implements AutoCloseable {
    static final String PASSWORD = "alice-password";

    private static final String REALM = "acme-realm.json";
    private static final Pattern LISTENING = Pattern.compile("Listening on: (http://\\S+)\\s");

    /// The distribution comes built for its own file database, and building it again would double the start.
    private static final String JVM_OPTIONS = "-Dkc.config.built=true -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
            + " -Xms256m -Xmx512m -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";

    private final Path home = Files.createTempDirectory("xokepoint-keycloak-");
    private final Path log = home.resolve("keycloak.log");
    private final Process process;

    Keycloak() throws IOException {
        String archive = requireNonNull(System.getProperty("keycloak.archive"), "Run this test with mvn verify");
        Output.of(new ProcessBuilder("tar", "-xzf", archive, "--strip-components=1", "-C", home.toString()))
                .ok();
        try (InputStream realm = Keycloak.class.getResourceAsStream(REALM)) {
            Files.copy(
                    realm, Files.createDirectories(home.resolve("data/import")).resolve(REALM));
        }
        var command = new ProcessBuilder(
                home.resolve("bin/kc.sh").toString(),
                "start",
                "--http-enabled=true",
                "--http-host=127.0.0.1",
                "--http-port=0",
                "--hostname-strict=false",
                "--cache=local",
                "--import-realm");
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("JAVA_OPTS", JVM_OPTIONS);
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    }

    /// Waits until it listens.
    String issuer() throws IOException {
        await().atMost(Duration.ofMinutes(3))
                .until(() -> !process.isAlive()
                        || LISTENING.matcher(Files.readString(log)).find());
        Matcher listening = LISTENING.matcher(Files.readString(log));
        if (!listening.find()) {
            throw new IllegalStateException("Keycloak did not start:\n" + Files.readString(log));
        }
        return listening.group(1) + "/realms/acme";
    }

    /// The token endpoint's answer to a client that has Alice's password.
    JsonNode tokens(String client) throws IOException {
        String form =
                "grant_type=password&scope=openid&username=alice&password=%s&client_id=%s&client_secret=%2$s-secret"
                        .formatted(PASSWORD, client);
        return ask(HttpRequest.newBuilder(URI.create(issuer() + "/protocol/openid-connect/token"))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form)));
    }

    void warmUp() throws IOException {
        for (String path : List.of("/.well-known/openid-configuration", "/protocol/openid-connect/certs")) {
            ask(HttpRequest.newBuilder(URI.create(issuer() + path)));
        }
        tokens("triage-bot");
    }

    private static JsonNode ask(HttpRequest.Builder request) {
        return Json.TRUSTED
                .mapper()
                .readTree(Fetch.json(request, Duration.ofMinutes(1), 1 << 20).join());
    }

    @Override
    public void close() throws IOException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
        MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
