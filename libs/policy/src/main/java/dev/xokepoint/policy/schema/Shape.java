package dev.xokepoint.policy.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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

    /// The properties that every valid value has.
    final Set<String> required = new LinkedHashSet<>();

    /// Whether the schema says that there may be properties beyond those that it names.
    boolean open;

    /// Whether the schema names properties, if only by an empty list.
    boolean listsProperties;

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
        shape.listsProperties = schema.has("properties");
        shape.open = schema.has("patternProperties")
                || schema.path("additionalProperties").isObject();
        requiredBy(schema, root, shape.required, Collections.newSetFromMap(new IdentityHashMap<>()));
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
        references(schema, root).forEach(other -> shape.applied.add(of(other, root, seen)));
        return shape;
    }

    /// A reference that led nowhere would leave the arguments behind it unguarded, so it is an error.
    private static List<JsonNode> references(JsonNode schema, JsonNode root) {
        List<JsonNode> targets = new ArrayList<>();
        for (String keyword : List.of("$ref", "$dynamicRef", "$recursiveRef")) {
            String reference = schema.path(keyword).asString("");
            if (!reference.isEmpty()) {
                targets.add(resolve(reference, root)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "it refers to " + reference + ", which is no pointer or anchor within it")));
            }
        }
        return targets;
    }

    private static Optional<JsonNode> resolve(String reference, JsonNode root) {
        if (!reference.startsWith("#")) {
            return Optional.empty();
        }
        String fragment = URLDecoder.decode(reference.substring(1).replace("+", "%2B"), UTF_8);
        if (fragment.isEmpty() || fragment.startsWith("/")) {
            return root.at(fragment).asOptional();
        }
        return Stream.of("$anchor", "$dynamicAnchor")
                .flatMap(keyword -> root.findParents(keyword).stream()
                        .filter(schema -> schema.path(keyword).asString("").equals(fragment)))
                .findFirst();
    }

    /// What only one branch of a choice requires may be absent, unless the other is null.
    private static void requiredBy(JsonNode schema, JsonNode root, Set<String> required, Set<JsonNode> visited) {
        if (!visited.add(schema)) {
            return;
        }
        schema.path("required").forEach(name -> required.add(name.asString("")));
        schema.path("allOf").forEach(other -> requiredBy(other, root, required, visited));
        references(schema, root).forEach(other -> requiredBy(other, root, required, visited));
        List<JsonNode> branches = schema.path("anyOf")
                .valueStream()
                .filter(branch -> !branch.path("type").asString("").equals("null"))
                .toList();
        if (branches.size() == 1) {
            requiredBy(branches.getFirst(), root, required, visited);
        }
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
