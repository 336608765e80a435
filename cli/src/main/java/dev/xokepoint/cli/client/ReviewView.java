package dev.xokepoint.cli.client;

import static dev.xokepoint.cli.client.ClientCommand.text;

import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.cli.terminal.Table;
import dev.xokepoint.kit.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/// A server's tools, for the person who approves them.
record ReviewView(Invocation invocation) {
    private static final Set<String> WAITING = Set.of("pending", "changed", "quarantined");
    private static final int LONG_VALUE = 80;

    List<String> summary(JsonNode review) {
        var table = new Table();
        for (JsonNode tool : review.path("tools")) {
            String note = tool.has("problem") ? text(tool, "problem") : text(tool.path("definition"), "description");
            table.row(text(tool, "name"), text(tool, "status"), Words.clip(note, 80));
        }
        var lines = new ArrayList<>(List.of(heading(review)));
        lines.addAll(table.lines());
        if (isWaiting(review)) {
            lines.addAll(List.of("", "Read the whole definitions with: " + review(review)));
        }
        return lines;
    }

    /// Every value of every definition is shown whole, since an approval covers all of it.
    List<String> definitions(JsonNode review) {
        var lines = new ArrayList<>(List.of(heading(review)));
        for (JsonNode tool : review.path("tools")) {
            lines.add("");
            lines.add(text(tool, "name") + "  (" + text(tool, "status") + ")  " + text(tool, "digest"));
            if (tool.has("problem")) {
                lines.add("  ! " + text(tool, "problem"));
            }
            tool.path("warnings").forEach(warning -> lines.add("  ! " + warning.asString()));
            lines.addAll(difference(tool));
            lines.addAll(consequence(tool));
        }
        if (isWaiting(review)) {
            lines.addAll(
                    List.of("", "Decide with: " + review(review) + " --approve TOOL,... (or --approve-all, --reject)"));
        }
        return lines;
    }

    private static List<String> consequence(JsonNode tool) {
        return switch (text(tool, "status")) {
            case "changed" -> List.of("  Only its prose changed. Agents get the approved text (-) until you decide.");
            case "quarantined" ->
                List.of(
                        tool.has("definition")
                                ? "  It is out of service until a usable definition is approved."
                                : "  The server no longer lists it. --reject clears it from the review.");
            default -> List.of();
        };
    }

    private static List<String> difference(JsonNode tool) {
        Map<String, String> fetched = leaves(tool.path("definition"));
        Map<String, String> approved =
                tool.has("approvedDefinition") ? leaves(tool.path("approvedDefinition")) : fetched;
        var places = new LinkedHashMap<>(approved);
        places.putAll(fetched);
        var lines = new ArrayList<String>();
        places.forEach((place, value) -> {
            String before = approved.get(place);
            boolean same = before != null && before.equals(fetched.get(place));
            if (before != null && !same) {
                lines.add("  - " + place + ": " + before);
            }
            if (fetched.containsKey(place)) {
                lines.add((same ? "    " : "  + ") + place + ": " + value);
                if (before != null && !same && value.length() > LONG_VALUE) {
                    lines.add("    that is: " + changedWords(before, value));
                }
            }
        });
        return lines;
    }

    /// From the first word that differs to the last, which the eye does not find in two long lines.
    private static String changedWords(String before, String after) {
        List<String> was = List.of(before.split(" ", -1));
        List<String> now = List.of(after.split(" ", -1));
        int start = alike(was, now);
        was = was.subList(start, was.size());
        now = now.subList(start, now.size());
        int end = alike(was.reversed(), now.reversed());
        return "[-" + String.join(" ", was.subList(0, was.size() - end)) + "-] {+"
                + String.join(" ", now.subList(0, now.size() - end)) + "+}";
    }

    private static int alike(List<String> one, List<String> other) {
        int count = 0;
        while (count < Math.min(one.size(), other.size()) && one.get(count).equals(other.get(count))) {
            count++;
        }
        return count;
    }

    /// Each value by its JSON pointer. A list of plain values counts as one.
    private static Map<String, String> leaves(JsonNode definition) {
        var leaves = new LinkedHashMap<String, String>();
        definition.forEachEntry((key, value) -> collect(escape(key), value, leaves));
        return leaves;
    }

    private static void collect(String place, JsonNode node, Map<String, String> leaves) {
        if (node.isObject() && !node.isEmpty()) {
            node.forEachEntry((key, value) -> collect(place + "/" + escape(key), value, leaves));
        } else if (node.valueStream().anyMatch(JsonNode::isContainer)) {
            for (int index = 0; index < node.size(); index++) {
                collect(place + "/" + index, node.path(index), leaves);
            }
        } else {
            leaves.put(place, node.toString());
        }
    }

    private static String escape(String key) {
        return key.replace("~", "~0").replace("/", "~1");
    }

    private static String heading(JsonNode review) {
        int tools = review.path("tools").size();
        return text(review, "server") + " at " + text(review, "url") + " (MCP "
                + review.path("protocolVersion").asString("version unknown")
                + (review.path("transport").asString("").equals("http_sse") ? " over HTTP+SSE" : "") + ") has " + tools
                + (tools == 1 ? " tool" : " tools");
    }

    private static boolean isWaiting(JsonNode review) {
        return review.path("tools").valueStream().anyMatch(tool -> WAITING.contains(text(tool, "status")));
    }

    private String review(JsonNode review) {
        return invocation.command("review " + Invocation.quote(text(review, "server")));
    }
}
