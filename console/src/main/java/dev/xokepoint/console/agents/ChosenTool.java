package dev.xokepoint.console.agents;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.NOT_FOUND;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.refusal.Hints;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Words;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// The tool that a query names. Its `definition` is missing unless it is approved.
public record ChosenTool(String server, String name, JsonNode definition) {
    private static final int MAX_ARGUMENTS = 200;
    private static final int MAX_DESCRIPTION = 600;
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    public record Argument(String name, String type, boolean required, String description) {}

    static ChosenTool of(Items items, Form query) {
        String server = query.text("server");
        String name = query.exact("tool");
        Hints.missing(items, Kind.SERVER, server).ifPresent(fault -> {
            throw NOT_FOUND.because(fault);
        });
        String json = Optional.ofNullable(items.review(server, name))
                .filter(Chooser::isApproved)
                .map(Item.Review::json)
                .orElse("");
        return new ChosenTool(server, name, Json.TRUSTED.mapper().readTree(json));
    }

    public boolean approved() {
        return !definition.isMissingNode();
    }

    public String description() {
        return descriptionOf(definition);
    }

    public List<Argument> arguments() {
        JsonNode schema = definition.path("inputSchema");
        Set<String> required = requiredBy(schema);
        return schema.path("properties")
                .propertyStream()
                .limit(MAX_ARGUMENTS)
                .map(each -> new Argument(
                        each.getKey(),
                        String.join(" or ", typesOf(each.getValue())),
                        required.contains(each.getKey()),
                        descriptionOf(each.getValue())))
                .toList();
    }

    /// JSON with the required arguments, to be filled in.
    public String skeleton() {
        return objectFor(definition.path("inputSchema")).toPrettyString();
    }

    private static ObjectNode objectFor(JsonNode schema) {
        ObjectNode object = NODES.objectNode();
        requiredBy(schema)
                .forEach(name ->
                        object.set(name, valueFor(schema.path("properties").path(name))));
        return object;
    }

    private static JsonNode valueFor(JsonNode schema) {
        return Stream.of(
                        schema.path("const"),
                        schema.path("default"),
                        schema.path("enum").path(0))
                .filter(value -> !value.isMissingNode())
                .findFirst()
                .orElseGet(() -> switch (Iterables.getFirst(typesOf(schema), "")) {
                    case "string" -> NODES.stringNode("");
                    case "integer", "number" -> NODES.numberNode(0);
                    case "boolean" -> NODES.booleanNode(false);
                    case "array" -> NODES.arrayNode();
                    case "object" -> objectFor(schema);
                    default -> NODES.nullNode();
                });
    }

    /// References are not followed, so the work is bounded by the schema's own size.
    private static List<String> typesOf(JsonNode schema) {
        return Streams.concat(
                        Stream.of(schema),
                        schema.path("anyOf").valueStream(),
                        schema.path("oneOf").valueStream())
                .map(each -> each.path("type"))
                .flatMap(type -> type.isArray() ? type.valueStream() : Stream.of(type))
                .filter(JsonNode::isString)
                .map(JsonNode::asString)
                .distinct()
                .toList();
    }

    private static Set<String> requiredBy(JsonNode schema) {
        return schema.path("required")
                .valueStream()
                .map(name -> name.asString(""))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static String descriptionOf(JsonNode described) {
        return Words.clip(described.path("description").asString(""), MAX_DESCRIPTION);
    }
}
