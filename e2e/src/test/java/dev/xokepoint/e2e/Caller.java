package dev.xokepoint.e2e;

import dev.xokepoint.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/// An agent that shows exactly what the gateway answered.
public record Caller(URI url, String token, HttpClient http) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public Caller(URI url, String token) {
        this(url, token, HTTP);
    }

    public record Reply(int status, HttpHeaders headers, String body, Duration took) {
        /// The body, or a stream's last event.
        public JsonNode json() {
            List<String> events =
                    body.lines().filter(line -> line.startsWith("data:")).toList();
            return Json.TRUSTED
                    .mapper()
                    .readTree(events.isEmpty() ? body : events.getLast().substring(5));
        }

        /// 0 without an error.
        public int errorCode() {
            return json().at("/error/code").asInt(0);
        }

        public String referenceCode() {
            return json().at("/error/data/referenceCode").asString("");
        }

        public List<String> toolNames() {
            return json().at("/result/tools")
                    .valueStream()
                    .map(tool -> tool.get("name").asString())
                    .toList();
        }
    }

    public Reply call(String tool, String arguments) {
        return callAsync(tool, arguments).join();
    }

    public CompletableFuture<Reply> callAsync(String tool, String arguments) {
        return post(
                "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"%s\",\"arguments\":%s}}"
                        .formatted(tool, arguments),
                "MCP-Protocol-Version",
                "2025-11-25");
    }

    /// A 2026-07-28 call, whose `Mcp-Name` header says `named`.
    public Reply callModern(String tool, String named, String arguments) {
        return post(
                        """
                        {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"%s","arguments":%s,"_meta":{
                         "io.modelcontextprotocol/protocolVersion":"2026-07-28",
                         "io.modelcontextprotocol/clientCapabilities":{}}}}""".formatted(tool, arguments),
                        "MCP-Protocol-Version",
                        "2026-07-28",
                        "Mcp-Method",
                        "tools/call",
                        "Mcp-Name",
                        named)
                .join();
    }

    public Reply list() {
        return post("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}", "MCP-Protocol-Version", "2025-11-25")
                .join();
    }

    public CompletableFuture<Reply> post(String body, String... headers) {
        var request = HttpRequest.newBuilder(url)
                .timeout(Duration.ofSeconds(60))
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, text/event-stream")
                .header("Authorization", "Bearer " + token)
                .headers(headers)
                .POST(HttpRequest.BodyPublishers.ofString(body));
        long start = System.nanoTime();
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(response -> new Reply(
                        response.statusCode(),
                        response.headers(),
                        response.body(),
                        Duration.ofNanos(System.nanoTime() - start)));
    }
}
