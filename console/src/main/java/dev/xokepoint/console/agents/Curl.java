package dev.xokepoint.console.agents;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// A command that sends one message to the gateway.
final class Curl {
    /// What a shell or a terminal would not take as text between single quotes. In JSON, it can only be in a string.
    private static final Pattern UNSAFE = Pattern.compile("[^ -&(-~]+");

    private Curl() {}

    static JsonNode list() {
        return message("tools/list");
    }

    static JsonNode call(String tool, String arguments) {
        ObjectNode message = message("tools/call");
        try {
            message.putObject("params")
                    .put("name", tool)
                    .set("arguments", Json.TRUSTED.read(arguments.getBytes(UTF_8)));
        } catch (MalformedJsonException e) {
            throw INVALID.because("The arguments cannot be read: " + e.getMessage() + ".");
        }
        return message;
    }

    static String line(String url, String token, JsonNode message) {
        String body = UNSAFE.matcher(message.toString())
                .replaceAll(found ->
                        found.group().chars().mapToObj("\\\\u%04x"::formatted).collect(Collectors.joining()));
        return "curl -sS '" + url.replace("'", "%27") + "' \\\n"
                + "  -H 'Content-Type: application/json' -H 'Accept: application/json, text/event-stream' \\\n"
                + "  -d '" + body + "' \\\n"
                + "  -H 'Authorization: Bearer " + token + "'";
    }

    private static ObjectNode message(String method) {
        return Json.TRUSTED
                .mapper()
                .createObjectNode()
                .put("jsonrpc", "2.0")
                .put("id", 1)
                .put("method", method);
    }
}
