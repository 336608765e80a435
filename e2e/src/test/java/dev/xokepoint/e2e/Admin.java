package dev.xokepoint.e2e;

import static org.awaitility.Awaitility.await;

import dev.xokepoint.e2e.harness.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/// What an administrator does in most tests.
public record Admin(Instance instance) {
    public void apply(String yaml) throws IOException {
        Path file = Files.writeString(instance.data().resolveSibling("policy.yaml"), yaml);
        run("apply", "-f", file.toString(), "--yes", "--overwrite");
    }

    public String run(String... arguments) {
        return instance.cli(arguments).ok();
    }

    public Caller caller(String subject, String agent, String server) {
        return new Caller(
                instance.mcpUrl(server), run("token", "--subject", subject, "--agent", agent, "--server", server));
    }

    /// Waits for it, since a refusal that had no commit of its own is reported after the answer.
    public JsonNode explain(String referenceCode) {
        return await().pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(30))
                .until(() -> instance.cli("explain", referenceCode, "--json"), output -> output.exitCode() == 0)
                .json();
    }
}
