package dev.xokepoint.console.diff;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/// JSON as indented lines for a person. Nothing is left out, and no text can pass for a key.
public final class Outline {
    private static final List<String> FIRST = List.of("name", "title", "description", "type");
    /// A fixed order, because a server's own means nothing and would show up in a diff.
    private static final Comparator<String> ORDER = Comparator.comparingInt(
                    (String key) -> FIRST.contains(key) ? FIRST.indexOf(key) : FIRST.size())
            .thenComparing(Comparator.naturalOrder());
    private static final Pattern PLAIN_KEY = Pattern.compile("[\\w$][\\w$./-]*");

    private final List<String> lines = new ArrayList<>();

    private Outline() {}

    public static List<String> of(JsonNode object) {
        var outline = new Outline();
        outline.members("", object);
        return outline.lines;
    }

    private void members(String indent, JsonNode node) {
        if (node.isArray()) {
            node.forEach(entry -> value(indent, "-", entry));
        }
        for (String key : node.propertyNames().stream().sorted(ORDER).toList()) {
            value(indent, (PLAIN_KEY.matcher(key).matches() ? key : quoted(key)) + ":", node.path(key));
        }
    }

    private void value(String indent, String label, JsonNode node) {
        if (node.stringValue("").contains("\n")) {
            lines.add(indent + label);
            Splitter.on('\n').split(node.stringValue()).forEach(line -> lines.add(indent + "  │ " + line));
        } else if (node.isArray() && node.valueStream().allMatch(Outline::fitsALine)) {
            lines.add(indent + label + node.valueStream().map(Outline::scalar).collect(joining(", ", " [", "]")));
        } else if (node.isEmpty()) {
            lines.add(indent + label + " " + scalar(node));
        } else {
            lines.add(indent + label);
            members(indent + "  ", node);
        }
    }

    private static boolean fitsALine(JsonNode node) {
        return node.isEmpty() && !node.stringValue("").contains("\n");
    }

    private static String scalar(JsonNode node) {
        return node.isString() ? quoted(node.stringValue()) : node.toString();
    }

    /// Invisible characters stay as they are, for the page to mark.
    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
