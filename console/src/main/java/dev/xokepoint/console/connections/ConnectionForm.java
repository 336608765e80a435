package dev.xokepoint.console.connections;

import com.google.common.base.Splitter;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.console.web.Form;
import dev.xokepoint.console.web.Sent;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/// Turns the form of a connection into the admin API's request. A field that is left empty gets its default.
final class ConnectionForm {
    private ConnectionForm() {}

    static Item.Connection read(Form form, boolean enabled) {
        ObjectNode request = Sent.of(form, "name", "issuer", "jwksUri").put("enabled", enabled);
        request.putPOJO("audiences", form.lines("audiences"));
        request.set("claims", Sent.under("claims.", form, "subject", "agent", "groups"));
        ObjectNode signIn = Sent.under("signIn.", form, "clientId", "secret");
        List<String> scopes = Splitter.on(' ').omitEmptyStrings().splitToList(form.text("signIn.scopes"));
        if (!signIn.isEmpty() || !scopes.isEmpty()) {
            request.set("signIn", signIn.putPOJO("scopes", scopes));
        }
        return Request.connection(Sent.bytes(request));
    }
}
