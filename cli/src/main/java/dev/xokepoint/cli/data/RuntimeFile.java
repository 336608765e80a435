package dev.xokepoint.cli.data;

import dev.xokepoint.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/// `runtime.json`: where a running instance can be found. It exists only while the instance is ready.
public record RuntimeFile(
        String gatewayUrl,
        String adminUrl,
        String pdpAddress,
        String authzenUrl,
        Map<String, String> operationsUrls,
        Map<String, Long> pids) {
    public static final String NAME = "runtime.json";

    /// Reads a tree, because binding a record would add a tenth of a second to every client command.
    public static RuntimeFile read(Path dataFolder) throws IOException {
        JsonNode json = Json.TRUSTED.mapper().readTree(Files.readAllBytes(dataFolder.resolve(NAME)));
        var pids = new TreeMap<String, Long>();
        json.path("pids").forEachEntry((name, pid) -> pids.put(name, pid.asLong()));
        var operationsUrls = new TreeMap<String, String>();
        json.path("operationsUrls").forEachEntry((name, url) -> operationsUrls.put(name, url.asString()));
        return new RuntimeFile(
                json.path("gatewayUrl").asString(),
                json.path("adminUrl").asString(),
                json.path("pdpAddress").asString(),
                json.path("authzenUrl").asString(),
                operationsUrls,
                pids);
    }

    public String toJson() {
        return Json.TRUSTED.mapper().writeValueAsString(this);
    }
}
