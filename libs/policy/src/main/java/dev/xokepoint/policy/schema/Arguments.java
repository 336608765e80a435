package dev.xokepoint.policy.schema;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/// Arguments that fit their tool's schema, exactly and as CEL sees them.
public record Arguments(JsonNode json, Map<String, Object> values) {}
