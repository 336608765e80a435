package dev.xokepoint.e2e.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xokepoint.e2e.Admin;
import dev.xokepoint.e2e.Caller;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Output;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/// The official clients, through the gateway, to the official sample server.
class OfficialClientsIT {
    private static final List<String> GRANTED = List.of("echo", "get-sum", "trigger-long-running-operation");

    private static Everything everything;
    private static Instance instance;
    private static Caller agent;

    @BeforeAll
    static void start() throws Exception {
        everything = Everything.start();
        instance = Instance.builder().start();
        var admin = new Admin(instance);
        admin.run("server", "add", "everything", everything.url());
        admin.run("review", "everything", "--approve-all");
        admin.run("agent", "add", "bot");
        admin.run("delegate", "--agent", "bot", "--subject", "local/ann");
        GRANTED.forEach(tool -> admin.run("grant", "--agent", "bot", "--server", "everything", "--tool", tool));
        agent = admin.caller("ann", "bot", "everything");
    }

    @AfterAll
    static void stop() {
        everything.close();
        instance.close();
    }

    @Test
    void java() {
        var transport = HttpClientStreamableHttpTransport.builder(
                        instance.runtime().gatewayUrl())
                .endpoint(agent.url().getPath())
                .httpRequestCustomizer(
                        (request, _, _, _, _) -> request.header("Authorization", "Bearer " + agent.token()))
                .build();
        try (var client = McpClient.sync(transport).build()) {
            assertThat(client.initialize().serverInfo().name()).isEqualTo("everything");
            assertThat(client.listTools().tools())
                    .extracting(McpSchema.Tool::name)
                    .isEqualTo(GRANTED);
            assertThat(client.callTool(call("get-sum", Map.of("a", 2, "b", 40)))
                            .content()
                            .toString())
                    .contains("42");
            assertThatThrownBy(() -> client.callTool(call("get-env", Map.of())))
                    .isInstanceOfSatisfying(
                            McpError.class,
                            error -> assertThat(error.getJsonRpcError().code()).isEqualTo(-31403));
        }
    }

    private static McpSchema.CallToolRequest call(String tool, Map<String, Object> arguments) {
        return McpSchema.CallToolRequest.builder(tool).arguments(arguments).build();
    }

    @Test
    void typeScript() {
        ProcessBuilder client = Node.command("target/sdk-client.js");
        client.environment().putAll(Map.of("MCP_URL", agent.url().toString(), "MCP_TOKEN", agent.token()));

        JsonNode seen = Output.of(client).json();

        assertThat(seen.get("server").asString()).isEqualTo("everything");
        assertThat(seen.get("tools").valueStream().map(JsonNode::asString)).isEqualTo(GRANTED);
        assertThat(seen.at("/echo/content/0/text").asString()).isEqualTo("Echo: héllo");
        assertThat(seen.get("progress").toString()).startsWith("[1,2");
        assertThat(seen.at("/long/content/0/text").asString()).contains("completed");
        assertThat(seen.get("denied").asInt()).isEqualTo(-31403);
    }
}
