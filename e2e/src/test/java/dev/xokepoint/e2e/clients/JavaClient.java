package dev.xokepoint.e2e.clients;

import dev.xokepoint.e2e.Caller;
import dev.xokepoint.json.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/// The official Java client. docs/testing.md has the contract.
final class JavaClient {
    private JavaClient() {}

    static JsonNode exercise(Caller agent) {
        var transport = HttpClientStreamableHttpTransport.builder(
                        agent.url().resolve("/").toString())
                .endpoint(agent.url().getPath())
                .httpRequestCustomizer(
                        (request, _, _, _, _) -> request.header("Authorization", "Bearer " + agent.token()))
                .build();
        List<Double> progress = new CopyOnWriteArrayList<>();
        try (var client = McpClient.sync(transport)
                .progressConsumer(event -> progress.add(event.progress()))
                .build()) {
            var setup = client.initialize();
            var tools = client.listTools().tools().stream().map(Tool::name).toList();
            var echo = client.callTool(CallToolRequest.builder("echo")
                    .arguments(Map.of("message", "héllo 🌍"))
                    .build());
            var slow = client.callTool(CallToolRequest.builder("trigger-long-running-operation")
                    .arguments(Map.of("duration", 0.3, "steps", 3))
                    .progressToken("long")
                    .build());
            return Json.TRUSTED
                    .mapper()
                    .valueToTree(Map.of(
                            "server", setup.serverInfo().name(),
                            "version", setup.protocolVersion(),
                            "tools", tools,
                            "echo", echo,
                            "long", slow,
                            "progress", progress,
                            "denied", errorCode(client, "get-env")));
        }
    }

    private static int errorCode(McpSyncClient client, String tool) {
        try {
            client.callTool(CallToolRequest.builder(tool).arguments(Map.of()).build());
            return 0;
        } catch (McpError e) {
            return e.getJsonRpcError().code();
        }
    }
}
