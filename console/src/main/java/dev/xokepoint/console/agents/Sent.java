package dev.xokepoint.console.agents;

import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.json.Json;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// What the admin API would be sent for a form.
final class Sent {
    private Sent() {}

    /// A field that was left empty is left out.
    static ObjectNode of(Form form, String... fields) {
        ObjectNode body = Json.TRUSTED.mapper().createObjectNode();
        Stream.of(fields)
                .filter(field -> !form.text(field).isEmpty())
                .forEach(field -> body.put(field, form.text(field)));
        return body;
    }

    static Request request(Form form, String... fields) {
        return Request.of(bytes(of(form, fields)), fields);
    }

    static byte[] bytes(JsonNode body) {
        return Json.TRUSTED.mapper().writeValueAsBytes(body);
    }
}
