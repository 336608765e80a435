package dev.xokepoint.catalog.config;

import static java.util.stream.Collectors.joining;

import dev.xokepoint.kit.Invisible;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/// Writes YAML for people to review: no value is folded over lines, and no character is invisible. A library's emitter
/// gives neither.
final class Yaml {
    /// What YAML 1.1 and 1.2 both take for text, in a block and between brackets.
    private static final Pattern PLAIN =
            Pattern.compile("(?i)(?!(null|true|false|yes|no|on|off|y|n)$)[a-z/][a-z0-9_./@:-]*(?<!:)|[0-9]+(ms|s|m|h)");

    private static final int MAX_INLINE_LIST = 80;
    /// YAML takes a longer key only after a `?`.
    private static final int MAX_INLINE_KEY = 1000;

    private final StringBuilder text = new StringBuilder();

    private Yaml() {}

    static String of(JsonNode map) {
        var yaml = new Yaml();
        yaml.map(map, "", "");
        return yaml.text.toString();
    }

    /// The first key follows `first`, which may hold a list's dash.
    private void map(JsonNode map, String first, String indent) {
        String lead = first;
        for (var entry : map.properties()) {
            String key = scalar(entry.getKey());
            text.append(lead)
                    .append(key.length() > MAX_INLINE_KEY ? "? " + key + "\n" + indent : key)
                    .append(':');
            value(entry.getValue(), indent + "  ");
            lead = indent;
        }
    }

    private void value(JsonNode value, String indent) {
        if (!value.isContainer() || value.isEmpty()) {
            text.append(' ').append(scalar(value)).append('\n');
        } else if (value.isObject()) {
            text.append('\n');
            map(value, indent, indent);
        } else {
            list(value, indent);
        }
    }

    private void list(JsonNode list, String indent) {
        if (list.valueStream().noneMatch(JsonNode::isContainer)) {
            String inline = list.valueStream().map(Yaml::scalar).collect(joining(", "));
            if (inline.length() <= MAX_INLINE_LIST) {
                text.append(" [").append(inline).append("]\n");
                return;
            }
        }
        text.append('\n');
        for (JsonNode entry : list) {
            if (entry.isObject()) {
                map(entry, indent + "- ", indent + "  ");
            } else {
                text.append(indent).append("- ").append(scalar(entry)).append('\n');
            }
        }
    }

    private static String scalar(JsonNode value) {
        return value.isString() ? scalar(value.asString()) : value.toString();
    }

    private static String scalar(String value) {
        if (PLAIN.matcher(value).matches()) {
            return value;
        }
        // Single quotes keep an expression free of backslashes.
        return value.contains("\"") && Invisible.spelled(value).equals(value)
                ? "'" + value.replace("'", "''") + "'"
                : Invisible.spelled(StringNode.valueOf(value).toString());
    }
}
