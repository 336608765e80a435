package dev.xokepoint.e2e.rig;

import dev.xokepoint.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/// The admin API, without the time that a command takes. Anything but a 200 throws.
public record AdminApi(URI url, String token, HttpClient http) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public AdminApi(URI url, String token) {
        this(url, token, HTTP);
    }

    public JsonNode post(String route, Map<String, ?> body) {
        var request = HttpRequest.newBuilder(url.resolve("/api/v1/" + route))
                .timeout(Duration.ofMinutes(1))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Json.TRUSTED.mapper().writeValueAsString(body)))
                .build();
        var response =
                http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        if (response.statusCode() != 200) {
            throw new IllegalStateException(route + " answered " + response.body());
        }
        return Json.TRUSTED.mapper().readTree(response.body());
    }

    public void apply(String configuration) {
        String plan =
                post("plan", Map.of("configuration", configuration)).get("plan").asString();
        post("apply", Map.of("configuration", configuration, "plan", plan, "overwrite", true));
    }
}
