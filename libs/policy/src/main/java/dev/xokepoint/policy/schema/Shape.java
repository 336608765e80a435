package dev.xokepoint.policy.schema;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/// What a schema declares about one place in the arguments. Shapes form a graph, since schemas recurse.
/// Never changed once [#of] has returned.
final class Shape {
    final Map<String, Shape> properties = new HashMap<>();

    /// Declared property names, by their [#fold].
    final Map<String, String> folded = new HashMap<>();

    /// The shapes of an array's items, and of undeclared properties.
    final List<Shape> members = new ArrayList<>();

    final Set<String> types = new LinkedHashSet<>();

    private final List<Shape> applied = new ArrayList<>();
    private List<Shape> alternatives = List.of();

    static Shape of(JsonNode root) {
        IdentityHashMap<JsonNode, Shape> seen = new IdentityHashMap<>();
        Shape shape = of(root, root, seen);
        for (Shape each : seen.values()) {
            Set<Shape> closure = new LinkedHashSet<>();
            each.collect(closure);
            each.alternatives = List.copyOf(closure);
        }
        return shape;
    }

    private static Shape of(JsonNode schema, JsonNode root, IdentityHashMap<JsonNode, Shape> seen) {
        Shape known = seen.get(schema);
        if (known != null) {
            return known;
        }
        var shape = new Shape();
        seen.put(schema, shape);
        oneOrMany(schema.path("type")).forEach(type -> shape.types.add(type.asString("")));
        for (var property : schema.path("properties").properties()) {
            shape.properties.put(property.getKey(), of(property.getValue(), root, seen));
            shape.folded.put(fold(property.getKey()), property.getKey());
        }
        for (String keyword : List.of("items", "prefixItems", "additionalProperties")) {
            oneOrMany(schema.path(keyword)).forEach(member -> shape.members.add(of(member, root, seen)));
        }
        schema.path("patternProperties").forEach(member -> shape.members.add(of(member, root, seen)));
        for (String keyword : List.of("allOf", "anyOf", "oneOf", "if", "then", "else")) {
            oneOrMany(schema.path(keyword)).forEach(other -> shape.applied.add(of(other, root, seen)));
        }
        schema.path("dependentSchemas").forEach(other -> shape.applied.add(of(other, root, seen)));
        String reference = schema.path("$ref").asString("");
        if (reference.equals("#") || reference.startsWith("#/")) {
            shape.applied.add(of(root.at(reference.substring(1)), root, seen));
        }
        return shape;
    }

    private static Iterable<JsonNode> oneOrMany(JsonNode node) {
        return node.isArray() || node.isMissingNode() ? node : List.of(node);
    }

    private void collect(Set<Shape> closure) {
        if (closure.add(this)) {
            applied.forEach(other -> other.collect(closure));
        }
    }

    /// This shape and all that it refers to or combines.
    List<Shape> alternatives() {
        return alternatives;
    }

    /// Through upper case, so that `ſ` meets `s` as it does in Go's JSON decoder.
    static String fold(String name) {
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }
}
