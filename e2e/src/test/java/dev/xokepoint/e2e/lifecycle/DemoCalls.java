package dev.xokepoint.e2e.lifecycle;

import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.json.Json;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import tools.jackson.databind.JsonNode;

/// Calls to the sample server of `up --demo`, through the gateway.
final class DemoCalls {
    private DemoCalls() {}

    static String token(Instance instance, String agent) {
        return instance.cli("token", "--subject=alice", "--agent=" + agent, "--server=demo")
                .ok();
    }

    static JsonNode createIssue(Instance instance, String token, String repo) throws IOException, InterruptedException {
        String call = """
                {"jsonrpc":"2.0","id":1,"method":"tools/call",
                 "params":{"name":"create_issue","arguments":{"repo":"%s","title":"Hi"}}}""".formatted(repo);
        var request = HttpRequest.newBuilder(instance.mcpUrl("demo"))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, text/event-stream")
                .POST(BodyPublishers.ofString(call));
        try (var client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            return Json.TRUSTED
                    .mapper()
                    .readTree(client.send(request.build(), BodyHandlers.ofString())
                            .body());
        }
    }
}
