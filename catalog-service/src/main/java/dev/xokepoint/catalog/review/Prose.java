package dev.xokepoint.catalog.review;

import dev.xokepoint.json.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// Tells a definition's prose from what it accepts and promises. Only known places hold prose: an
/// argument named `description`, or such a key in a default value, is none.
final class Prose {
    private static final List<String> WORDS = List.of("title", "description");

    private static final List<String> SCHEMAS_BY_NAME =
            List.of("properties", "patternProperties", "dependentSchemas", "$defs", "definitions");

    /// Each holds a schema or a list of them.
    private static final List<String> SCHEMAS = List.of(
            "items",
            "prefixItems",
            "additionalItems",
            "unevaluatedItems",
            "contains",
            "additionalProperties",
            "unevaluatedProperties",
            "propertyNames",
            "allOf",
            "anyOf",
            "oneOf",
            "not",
            "if",
            "then",
            "else");

    private Prose() {}

    static boolean isAllThatDiffers(String approvedJson, String fetchedJson) {
        return without(approvedJson).equals(without(fetchedJson));
    }

    private static JsonNode without(String definitionJson) {
        var definition = (ObjectNode) Json.TRUSTED.mapper().readTree(definitionJson);
        definition.remove(WORDS);
        if (definition.get("annotations") instanceof ObjectNode annotations
                && annotations.without("title").isEmpty()) {
            definition.remove("annotations");
        }
        strip(definition.path("inputSchema"));
        strip(definition.path("outputSchema"));
        return definition;
    }

    private static void strip(JsonNode schema) {
        if (schema.isArray()) {
            schema.forEach(Prose::strip);
        } else if (schema instanceof ObjectNode object) {
            object.remove(WORDS);
            SCHEMAS.forEach(keyword -> strip(object.path(keyword)));
            SCHEMAS_BY_NAME.forEach(keyword -> object.path(keyword).forEach(Prose::strip));
        }
    }
}
