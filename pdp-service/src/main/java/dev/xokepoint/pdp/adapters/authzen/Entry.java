package dev.xokepoint.pdp.adapters.authzen;

import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.pdp.admit.Message;
import java.util.Optional;

/// One evaluation. Its subject's `type` and `id` are never read: only the token says who calls.
record Entry(Value subject, Value action, Value resource, Value context) {
    /// Each of the four that an entry has takes the place of the default whole.
    static Entry of(Value entry, Value defaults) {
        return new Entry(
                member(entry, defaults, "subject"),
                member(entry, defaults, "action"),
                member(entry, defaults, "resource"),
                member(entry, defaults, "context"));
    }

    private static Value member(Value entry, Value defaults, String key) {
        return entry.get(key).isSet() || !entry.isObject() ? entry.get(key) : defaults.get(key);
    }

    /// Why this is no AuthZEN request.
    Optional<String> malformation() {
        if (!subject.isObject()) {
            return Optional.of("The subject must be an object");
        }
        if (!action.get("name").isString()) {
            return Optional.of("The action must be an object with a name");
        }
        if (!resource.get("type").isString() || !resource.get("id").isString()) {
            return Optional.of("The resource must be an object with a type and an id");
        }
        return context.isSet() && !context.isObject() ? Optional.of("The context must be an object") : Optional.empty();
    }

    /// Why it is not about a tool call, which is all that the PDP permits.
    Optional<String> fault() {
        if (!action.get("name").text().equals("tools/call")
                || !resource.get("type").text().equals("tool")) {
            return Optional.of("The action's name must be tools/call, and the resource's type tool");
        }
        return arguments().isObject()
                ? Optional.empty()
                : Optional.of("resource.properties.arguments must be an object");
    }

    Message message(String traceparent) {
        return new Message(
                subject.get("properties").get("token").text(),
                resource.get("properties").get("server").text(),
                resource.get("id").text(),
                context.get("sourceAddress").text(),
                traceparent);
    }

    /// The bytes that came.
    Value arguments() {
        Value arguments = resource.get("properties").get("arguments");
        return arguments.isSet() ? arguments : Value.of("{}");
    }

    long length() {
        return (long) subject.length() + action.length() + resource.length() + context.length();
    }
}
