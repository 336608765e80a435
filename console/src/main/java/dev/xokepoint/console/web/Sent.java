package dev.xokepoint.console.web;

import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.json.Json;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/// What the admin API would be sent for a form.
public final class Sent {
    private Sent() {}

    /// A field that was left empty is left out.
    public static ObjectNode of(Form form, String... fields) {
        return under("", form, fields);
    }

    /// Of the fields whose names in the form start with `prefix`.
    public static ObjectNode under(String prefix, Form form, String... fields) {
        ObjectNode body = Json.TRUSTED.mapper().createObjectNode();
        Stream.of(fields)
                .filter(field -> !form.text(prefix + field).isEmpty())
                .forEach(field -> body.put(field, form.text(prefix + field)));
        return body;
    }

    public static Request request(Form form, String... fields) {
        return Request.of(bytes(of(form, fields)), fields);
    }

    public static byte[] bytes(JsonNode body) {
        return Json.TRUSTED.mapper().writeValueAsBytes(body);
    }
}
