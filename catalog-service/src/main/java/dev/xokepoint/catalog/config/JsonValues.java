package dev.xokepoint.catalog.config;

import static dev.xokepoint.catalog.refusal.Hints.quote;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/// Reads a field as JSON, with the types of YAML 1.2 and every digit of its numbers.
public final class JsonValues {
    /// An alias may hold itself.
    private static final int MAX_DEPTH = 256;

    private static final int MAX_DIGITS = 1000;
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /// `010` is ten in YAML 1.2, eight in 1.1, and mostly meant as text.
    private static final Pattern LEADING_ZERO = Pattern.compile("[-+]?0[0-9]");

    private JsonValues() {}

    public static JsonNode of(Field field) {
        return of(field, 0);
    }

    /// Empty if the field is.
    public static ObjectNode object(Field field) {
        return object(field, 0);
    }

    private static ObjectNode object(Field field, int depth) {
        ObjectNode object = NODES.objectNode();
        field.entries().forEach((key, value) -> object.set(key, of(value, depth + 1)));
        return object;
    }

    private static JsonNode of(Field field, int depth) {
        if (depth > MAX_DEPTH) {
            return wrong(field, "This is nested more than " + MAX_DEPTH + " levels deep.");
        }
        return switch (field.node()) {
            case MappingNode _ -> object(field, depth);
            case SequenceNode _ -> {
                var array = NODES.arrayNode();
                field.list().forEach(entry -> array.add(of(entry, depth + 1)));
                yield array;
            }
            case ScalarNode scalar when !field.isEmpty() -> scalar(field, scalar.getTag(), scalar.getValue());
            case null, default -> NODES.nullNode();
        };
    }

    private static JsonNode scalar(Field field, Tag tag, String text) {
        if (tag.equals(Tag.BOOL)) {
            return NODES.booleanNode(field.flag().orElse(false));
        }
        if (!tag.equals(Tag.INT) && !tag.equals(Tag.FLOAT)) {
            return NODES.stringNode(text);
        }
        if (LEADING_ZERO.matcher(text).lookingAt()) {
            return wrong(field, quote(text) + " could be text or a number. Put it in quotes, or drop the leading 0.");
        }
        if (text.length() > MAX_DIGITS) {
            return wrong(field, "A number has at most " + MAX_DIGITS + " digits.");
        }
        try {
            return text.startsWith("0x") || text.startsWith("0o")
                    ? NODES.numberNode(new BigInteger(text.substring(2), text.charAt(1) == 'x' ? 16 : 8))
                    : NODES.numberNode(new BigDecimal(text));
        } catch (NumberFormatException e) {
            return wrong(field, "JSON has no number " + quote(text) + ". If it is text, put it in quotes.");
        }
    }

    private static JsonNode wrong(Field field, String message) {
        field.mistake(message);
        return NODES.nullNode();
    }
}
