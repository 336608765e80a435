package dev.xokepoint.console.connections;

import com.google.common.base.Splitter;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.json.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/// Turns the form of a connection into the admin API's request. A field that is left empty gets its default.
final class ConnectionForm {
    private ConnectionForm() {}

    static Item.Connection read(Form form, boolean enabled) {
        ObjectNode request = texts(form, "", "name", "issuer", "jwksUri").put("enabled", enabled);
        request.putPOJO("audiences", form.lines("audiences"));
        request.set("claims", texts(form, "claims.", "subject", "agent", "groups"));
        ObjectNode signIn = texts(form, "signIn.", "clientId", "secret");
        List<String> scopes = Splitter.on(' ').omitEmptyStrings().splitToList(form.text("signIn.scopes"));
        if (!signIn.isEmpty() || !scopes.isEmpty()) {
            request.set("signIn", signIn.putPOJO("scopes", scopes));
        }
        return Request.connection(Json.TRUSTED.mapper().writeValueAsBytes(request));
    }

    private static ObjectNode texts(Form form, String prefix, String... keys) {
        ObjectNode object = Json.TRUSTED.mapper().createObjectNode();
        Stream.of(keys)
                .filter(key -> !form.text(prefix + key).isEmpty())
                .forEach(key -> object.put(key, form.text(prefix + key)));
        return object;
    }
}
