package dev.xokepoint.catalog.review;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.kit.Invisible;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.wire.Definitions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// What a reviewer would miss in a definition: text that draws nothing, and shapes that common clients refuse.
public final class Oddities {
    private static final int MAX_WARNINGS = 10;
    private static final int MAX_NAMED_CHARACTERS = 5;
    private static final int MAX_PLACE = 200;
    private static final Pattern PORTABLE_NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    private final List<String> hidden = new ArrayList<>();
    private final List<String> shapes = new ArrayList<>();

    private Oddities() {}

    /// Sentences, those on invisible characters first.
    public static List<String> of(JsonNode definition) {
        var found = new Oddities();
        definition.forEachEntry((key, value) -> found.visit(key, key, value));
        if (!PORTABLE_NAME.matcher(definition.path("name").stringValue("name")).matches()) {
            found.shapes.add("Some models take only names of up to 64 letters, digits, '_' and '-'.");
        }
        Stream.of("anyOf", "oneOf", "allOf")
                .filter(definition.path("inputSchema")::has)
                .forEach(keyword -> found.shapes.add(
                        "Its inputSchema has " + keyword + " at the top, for which some clients refuse a whole list."));
        List<String> all = Stream.of(found.hidden, found.shapes, Definitions.warnings(definition))
                .flatMap(List::stream)
                .toList();
        return all.size() <= MAX_WARNINGS
                ? all
                : Stream.concat(
                                all.stream().limit(MAX_WARNINGS),
                                Stream.of("It has " + (all.size() - MAX_WARNINGS) + " more warnings."))
                        .toList();
    }

    private void visit(String place, String key, JsonNode node) {
        int[] points = (key + " " + node.stringValue(""))
                .codePoints()
                .filter(point -> "\n\r\t".indexOf(point) < 0 && Invisible.is(point))
                .toArray();
        if (points.length > 0) {
            hidden.add("It has " + points.length + " invisible character" + (points.length == 1 ? "" : "s") + " in "
                    + place + ": "
                    + Arrays.stream(points)
                            .distinct()
                            .limit(MAX_NAMED_CHARACTERS)
                            .mapToObj("U+%04X"::formatted)
                            .collect(joining(", "))
                    + ".");
        }
        if (place.startsWith("inputSchema/") && !Definitions.DATA.contains(key) && isArrayOfAnything(node)) {
            shapes.add("The array at " + place + " has no items, which some clients refuse.");
        }
        node.forEachEntry((name, value) -> visit(Words.clip(place + "/" + name, MAX_PLACE), name, value));
        for (int index = 0; node.isArray() && index < node.size(); index++) {
            visit(Words.clip(place + "/" + index, MAX_PLACE), "", node.path(index));
        }
    }

    private static boolean isArrayOfAnything(JsonNode schema) {
        return schema.path("type").stringValue("").equals("array") && !schema.has("items");
    }
}
