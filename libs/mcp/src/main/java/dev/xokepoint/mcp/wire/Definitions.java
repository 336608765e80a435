package dev.xokepoint.mcp.wire;

import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// What the protocol asks of a tool's definition.
public final class Definitions {
    private static final String DIALECT = "2020-12";
    private static final String MARK = "x-mcp-header";
    private static final Pattern HTTP_TOKEN = Pattern.compile("[!#$%&'*+.^_`|~0-9A-Za-z-]+");
    private static final Set<String> HEADER_TYPES = Set.of("string", "boolean", "integer");

    /// Keywords that hold sample data, in which no keyword means anything.
    public static final Set<String> DATA = Set.of("const", "default", "enum", "examples");

    private static final class Unservable extends Exception {
        Unservable(String sentence) {
            super(sentence, null, false, false);
        }
    }

    private Definitions() {}

    /// A sentence for the review, or empty if the tool can be served.
    public static Optional<String> whyNotServable(byte[] definitionJson) {
        try {
            check(definitionJson);
            return Optional.empty();
        } catch (Unservable e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    /// Sentences for the review about a tool that can be served, but that some clients dislike.
    public static List<String> warnings(JsonNode definition) {
        List<String> warnings = new ArrayList<>();
        if (definition.at("/inputSchema/properties").valueStream().anyMatch(JsonNode::isBoolean)) {
            warnings.add(
                    "A property's schema is true or false, which 2025 agents get as an object that means the same.");
        }
        if (!definition.at("/outputSchema/$schema").stringValue(DIALECT).contains(DIALECT)) {
            warnings.add("Its outputSchema is not in JSON Schema " + DIALECT + ", and some clients know no other.");
        }
        return warnings;
    }

    /// The arguments that are repeated in headers. None for a definition that cannot be served.
    public static List<HeaderParam> headerParams(byte[] definitionJson) {
        try {
            return check(definitionJson);
        } catch (Unservable e) {
            return List.of();
        }
    }

    private static List<HeaderParam> check(byte[] definitionJson) throws Unservable {
        JsonNode definition;
        try {
            definition = Json.TRUSTED.read(definitionJson);
        } catch (MalformedJsonException e) {
            throw new Unservable("Its definition cannot be read: " + e.getMessage() + ".");
        }
        if (definition.at("/execution/taskSupport").stringValue("").equals("required")) {
            throw new Unservable("It runs only as a task, and the gateway serves no tasks.");
        }
        if (!definition.at("/inputSchema/type").stringValue("").equals("object")) {
            throw new Unservable("Its inputSchema is not of type object, for which clients refuse a whole list.");
        }
        List<HeaderParam> found = new ArrayList<>();
        collect(definition.path("inputSchema"), List.of(), found);
        return List.copyOf(found);
    }

    private static void collect(JsonNode schema, List<String> path, List<HeaderParam> found) throws Unservable {
        for (var keyword : schema.properties()) {
            JsonNode value = keyword.getValue();
            if (keyword.getKey().equals("properties")) {
                for (var property : value.properties()) {
                    var deeper = Stream.concat(path.stream(), Stream.of(property.getKey()));
                    collect(property.getValue(), deeper.toList(), found);
                }
            } else if (keyword.getKey().equals(MARK)) {
                found.add(param(schema, path, found));
            } else if (!DATA.contains(keyword.getKey()) && value.findValue(MARK) != null) {
                throw new Unservable("It has an " + MARK + " that is not reached through properties alone.");
            }
        }
    }

    private static HeaderParam param(JsonNode schema, List<String> path, List<HeaderParam> found) throws Unservable {
        String name = schema.path(MARK).stringValue("");
        String header = Names.PARAM_HEADER_PREFIX + name;
        if (!HTTP_TOKEN.matcher(name).matches()) {
            throw new Unservable("It has an " + MARK + " that is not a valid header name.");
        }
        if (!HEADER_TYPES.contains(schema.path("type").stringValue(""))) {
            throw new Unservable("Its " + MARK + " " + name + " is not on a string, boolean or integer.");
        }
        if (found.stream().anyMatch(other -> other.header().equalsIgnoreCase(header))) {
            throw new Unservable("It uses the " + MARK + " " + name + " twice.");
        }
        return new HeaderParam(header, path);
    }
}
