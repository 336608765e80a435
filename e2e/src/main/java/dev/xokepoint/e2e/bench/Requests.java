package dev.xokepoint.e2e.bench;

import dev.xokepoint.e2e.harness.Instance;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/// One instance's admin API and gateway, over a connection that stays open. Anything but a 200 throws.
record Requests(Instance instance) {
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    String get(String route) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(api(route)), instance.adminToken());
    }

    String post(String route, String json) throws IOException, InterruptedException {
        return change("POST", route, json);
    }

    String change(String method, String route, String json) throws IOException, InterruptedException {
        return send(method, api(route), instance.adminToken(), json);
    }

    String mcp(String server, String token, String method, String params) throws IOException, InterruptedException {
        return send("POST", instance.mcpUrl(server), token, """
                {"jsonrpc":"2.0","id":1,"method":"%s","params":%s}""".formatted(method, params));
    }

    private URI api(String route) {
        return URI.create(instance.runtime().adminUrl()).resolve("/api/v1/" + route);
    }

    private static String send(String method, URI url, String token, String json)
            throws IOException, InterruptedException {
        return send(
                HttpRequest.newBuilder(url)
                        .header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(json)),
                token);
    }

    private static String send(HttpRequest.Builder request, String token) throws IOException, InterruptedException {
        var response = HTTP.send(
                request.header("Authorization", "Bearer " + token)
                        .timeout(Duration.ofMinutes(1))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IllegalStateException(response.uri() + " answered " + response.body());
        }
        return response.body();
    }
}
