package dev.xokepoint.mcp.fuzz;

import static dev.xokepoint.mcp.fuzz.Reference.same;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.json.MalformedJsonException;
import dev.xokepoint.mcp.inbound.Replies;
import dev.xokepoint.mcp.inbound.Request;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A server's message is read as another parser reads it, and is relayed as one event under the agent's id.
public final class ResponseTarget {
    private static final Value ID = Value.of("\"the agent's\"");

    /// What the gateway writes itself, or adapts to the agent's version.
    private static final List<String> OURS =
            List.of("resultType", "_meta", "content", "structuredContent", "ttlMs", "cacheScope");

    private ResponseTarget() {}

    public static void fuzzerTestOneInput(byte[] input) {
        if (Reference.mayMisread(input)) {
            return;
        }
        Reference reference = Reference.of(input);
        Value message;
        try {
            message = Value.scan(input, input.length, Reference.MAX_DEPTH);
        } catch (MalformedJsonException e) {
            same("What is refused is not JSON", null, reference);
            return;
        }
        same("What is accepted is JSON", true, Reference.of(new String(input, UTF_8).getBytes(UTF_8)) != null);
        Object tree = Reference.treeOf(message);
        if (reference != null) {
            same("The message", reference.tree(), tree);
        }
        if (message.get("result").isObject() || message.get("error").isObject()) {
            for (Version version : Version.SERVED) {
                var replies = new Replies(new Request(version, ID, new Request.Ping()), "server", false);
                checkRelay(reference, replies.relay(message), version);
            }
        }
    }

    private static void checkRelay(Reference original, Splice reply, Version version) {
        List<String> events = EventsTarget.standardEvents(reply.toEvent());
        same("The number of events", 1, events.size());
        Reference relayed = Reference.of(events.getFirst().getBytes(ISO_8859_1));
        // The scanner does not check UTF-8, so only good JSON is sure to stay good.
        if (original == null && relayed == null) {
            return;
        }
        same("The reply is JSON", true, relayed != null);
        same("The id", ID.text(), relayed.at("id"));
        if (original != null && original.at("result") instanceof Map<?, ?> result) {
            same("The result", theirs(result), theirs((Map<?, ?>) relayed.at("result")));
            if (version.isModern()) {
                same("The content", result.get("content"), relayed.at("result", "content"));
            }
        }
    }

    private static Map<?, ?> theirs(Map<?, ?> result) {
        var members = new HashMap<Object, Object>(result);
        OURS.forEach(members::remove);
        return members;
    }
}
