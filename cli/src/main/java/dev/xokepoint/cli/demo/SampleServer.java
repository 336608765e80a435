package dev.xokepoint.cli.demo;

import com.google.common.collect.EvictingQueue;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.kit.Words;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Queue;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// A toy issue tracker that speaks MCP, and keeps its last issues in memory.
final class SampleServer {
    private static final String VERSION = "2025-11-25";

    private record Issue(String repo, String title) {}

    private final JsonNode tools;
    private final Queue<Issue> issues = EvictingQueue.create(100);

    private SampleServer(JsonNode tools) {
        this.tools = tools;
    }

    /// Serves on one thread until the process ends.
    static void start(int port, String toolsJson) throws IOException {
        // Otherwise each answer's body waits 40 ms for its headers to be acknowledged.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        var server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0);
        server.createContext("/mcp", new SampleServer(Json.TRUSTED.mapper().readTree(toolsJson))::handle);
        server.start();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (!exchange.getRequestMethod().equals("POST")) {
                exchange.sendResponseHeaders(405, -1);
                return;
            }
            try {
                answer(exchange, Json.TRUSTED.read(exchange.getRequestBody().readNBytes(4 << 20)));
            } catch (MalformedJsonException _) {
                exchange.sendResponseHeaders(400, -1);
            }
        }
    }

    private void answer(HttpExchange exchange, JsonNode request) throws IOException {
        if (!request.has("id")) {
            exchange.sendResponseHeaders(202, -1);
            return;
        }
        ObjectNode response = Json.TRUSTED.mapper().createObjectNode().put("jsonrpc", "2.0");
        response.set("id", request.path("id"));
        switch (request.path("method").asString("")) {
            case "initialize" -> {
                ObjectNode result = response.putObject("result").put("protocolVersion", VERSION);
                result.putObject("capabilities").putObject("tools");
                result.putObject("serverInfo").put("name", "sample").put("version", "1");
            }
            case "ping" -> response.putObject("result");
            case "tools/list" -> response.putObject("result").set("tools", tools);
            case "tools/call" ->
                response.putObject("result")
                        .putArray("content")
                        .addObject()
                        .put("type", "text")
                        .put("text", call(request.path("params")));
            default -> response.putObject("error").put("code", -32601).put("message", "Method not found");
        }
        byte[] body = Json.TRUSTED.mapper().writeValueAsBytes(response);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
    }

    private String call(JsonNode params) {
        String repo = Words.clip(params.at("/arguments/repo").asString(""), 200);
        return switch (params.path("name").asString("")) {
            case "create_issue" -> {
                var issue =
                        new Issue(repo, Words.clip(params.at("/arguments/title").asString(""), 200));
                issues.add(issue);
                yield "Opened an issue in " + repo + ": " + issue.title();
            }
            case "delete_repo" -> {
                issues.removeIf(issue -> issue.repo().equals(repo));
                yield "Deleted " + repo + ".";
            }
            case "list_issues" ->
                issues.stream()
                        .filter(issue -> issue.repo().equals(repo))
                        .map(issue -> "\n- " + issue.title())
                        .collect(Collectors.joining("", "Issues of " + repo + ":", ""));
            default -> "There is no such tool.";
        };
    }
}
