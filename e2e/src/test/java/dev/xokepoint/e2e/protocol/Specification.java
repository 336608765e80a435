package dev.xokepoint.e2e.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.xokepoint.json.Json;
import dev.xokepoint.mcp.wire.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// The official JSON Schema of each version, from `shared/mcp-schema` beside the checkout.
final class Specification {
    /// Tests run in the module's folder.
    static final Path FOLDER = Path.of("../../shared/mcp-schema");

    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final Map<String, Schema> COMPILED = new ConcurrentHashMap<>();
    private static final Map<String, String> TYPES = Map.of(
            "initialize", "Initialize",
            "server/discover", "Discover",
            "tools/list", "ListTools",
            "tools/call", "CallTool",
            "notifications/initialized", "Initialized",
            "notifications/progress", "Progress",
            "ping", "Ping");

    private Specification() {}

    static boolean isPresent() {
        return Files.isDirectory(FOLDER);
    }

    /// `method` is that of the request which `message` is, or answers.
    static void check(Version version, String method, JsonNode message) {
        assertFits(version, "JSONRPCMessage", message);
        if (message.has("method")) {
            String type = TYPES.get(message.get("method").asString());
            assertFits(version, type + (message.has("id") ? "Request" : "Notification"), message);
        } else if (message.has("result")) {
            assertFits(
                    version,
                    method.equals("ping") ? "EmptyResult" : TYPES.get(method) + "Result",
                    message.get("result"));
        }
    }

    static void assertFits(JsonNode schema, JsonNode value) {
        assertThat(REGISTRY.getSchema(schema).validate(value))
                .as("%s against %s", value, schema)
                .isEmpty();
    }

    private static void assertFits(Version version, String type, JsonNode value) {
        Schema schema = COMPILED.computeIfAbsent(version + type, _ -> {
            var all = (ObjectNode) Json.TRUSTED.mapper().readTree(FOLDER.resolve(version.date() + ".json"));
            return REGISTRY.getSchema(all.put("$ref", (all.has("$defs") ? "#/$defs/" : "#/definitions/") + type));
        });
        assertThat(schema.validate(value))
                .as("%s as a %s of %s", value, type, version.date())
                .isEmpty();
    }
}
