package dev.xokepoint.e2e.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.clients.Listener;
import dev.xokepoint.e2e.clients.Toolchain;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Output;
import dev.xokepoint.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/// The official conformance suite, through a proxy that adds a token, to a server with the tools that it calls.
class ConformanceIT {
    private static final String NODE = System.getenv().getOrDefault("CONFORMANCE_NODE", "node");
    private static final String SUITE = "node_modules/@modelcontextprotocol/conformance/dist/index.js";

    @AutoClose
    private static Listener server;

    @AutoClose
    private static Listener proxy;

    @AutoClose
    private static Instance instance;

    @BeforeAll
    static void start() throws IOException {
        Toolchain.require(new ProcessBuilder(NODE, "-e", "assert(parseInt(process.versions.node) >= 22)"));
        server = Listener.node("target/conformance-server.js");
        proxy = Listener.node("target/token-proxy.js");
        instance = Instance.builder()
                .environment("XOKEPOINT_ALLOWED_ORIGINS", proxy.origin())
                .start();
        var admin = new Admin(instance);
        admin.apply("""
            apiVersion: xokepoint/v1
            servers:
              - {name: fixture, url: "%s/mcp"}
            agents:
              - name: bot
                mode: enforce
                delegations: [{subject: local/ann}]
                grants:
                  - server: fixture
                    tools: [test_simple_text, test_image_content, test_audio_content, test_embedded_resource,
                      test_multiple_content_types, test_error_handling, test_tool_with_progress, test_missing_capability,
                      test_streaming_elicitation, test_logging_tool, echo_city, json_schema_2020_12_tool]
            """.formatted(server.origin()));
        admin.run("review", "fixture", "--approve-all");
        Caller agent = admin.caller("ann", "bot", "fixture");
        try (var settings = proxy.process().outputWriter()) {
            settings.write(agent.url() + " " + agent.token());
        }
    }

    /// The suite's own exit code would overlook the scenarios that it does not score, such as header validation.
    @ParameterizedTest
    @ValueSource(strings = {"2025-11-25", "2026-07-28"})
    void onlyTheExpectedChecksFail(String version, @TempDir Path results) throws IOException {
        List<String> expected = Resources.readLines(ConformanceIT.class.getResource(version + ".txt"), UTF_8).stream()
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
        String url = proxy.origin() + "/mcp";

        Output output = Output.of(Toolchain.NODE.command(
                NODE, SUITE, "server", "--url", url, "--requirements", version, "-o", results.toString()));

        assertThat(output.stdout()).as(output.stderr()).contains("SUMMARY");
        Map<String, String> failures = failures(results, expected);
        assertThat(failures).containsOnlyKeys(expected);
    }

    /// Each failure or warning by `scenario:check`, or by its scenario alone if all of that may fail.
    private static Map<String, String> failures(Path results, List<String> expected) throws IOException {
        var failures = new TreeMap<String, String>();
        try (var folders = Files.list(results)) {
            for (Path folder : folders.toList()) {
                String scenario = folder.getFileName().toString().replaceAll("^server-|-\\d{4}-\\d\\d-\\d\\dT.*", "");
                for (JsonNode check : Json.TRUSTED.mapper().readTree(folder.resolve("checks.json"))) {
                    if (List.of("FAILURE", "WARNING")
                            .contains(check.get("status").asString())) {
                        failures.put(
                                expected.contains(scenario)
                                        ? scenario
                                        : scenario + ":" + check.get("id").asString(),
                                check.path("errorMessage").asString(""));
                    }
                }
            }
        }
        return failures;
    }
}
