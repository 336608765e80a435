package dev.xokepoint.pdp.evaluate;

import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Words;
import dev.xokepoint.policy.schema.Arguments;
import java.util.List;
import tools.jackson.databind.JsonNode;

/// The argument values that a record keeps.
public final class RecordedArguments {
    private static final int MAX_VALUE = 4096;

    private RecordedArguments() {}

    public static boolean mayBeClipped(JsonNode kept) {
        return kept.isString() && kept.stringValue().length() >= MAX_VALUE;
    }

    static String of(Arguments arguments, List<String> names) {
        if (names.isEmpty()) {
            return "";
        }
        var kept = Json.TRUSTED.mapper().createObjectNode();
        for (String name : names) {
            JsonNode value = arguments.json().get(name);
            if (value != null) {
                String text = value.isString() ? value.stringValue() : value.toString();
                kept.set(name, text.length() <= MAX_VALUE ? value : kept.stringNode(Words.clip(text, MAX_VALUE)));
            }
        }
        return kept.isEmpty() ? "" : kept.toString();
    }
}
