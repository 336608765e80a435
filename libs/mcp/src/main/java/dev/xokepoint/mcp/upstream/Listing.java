package dev.xokepoint.mcp.upstream;

import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/// Reads a server's tools, page by page. All pages together may be as large as one message.
final class Listing {
    private final Handshake handshake;
    private final Session session;
    private final Limits limits;
    private final Map<String, byte[]> definitions = new LinkedHashMap<>();
    private final Set<String> cursors = new HashSet<>();
    private final CompletableFuture<List<byte[]>> listed = new CompletableFuture<>();
    private long bytes;

    Listing(Handshake handshake, Session session) {
        this.handshake = handshake;
        this.session = session;
        limits = handshake.client().limits();
    }

    CompletableFuture<List<byte[]>> read() {
        fetch(new Splice());
        return listed;
    }

    private void fetch(Splice params) {
        var _ = handshake
                .ask(session, "tools/list", params)
                .thenAccept(this::add)
                .exceptionally(failure -> {
                    listed.completeExceptionally(failure);
                    return null;
                });
    }

    private void add(Value page) {
        if (!page.get("tools").isArray()) {
            throw UpstreamException.unusable("The server answered tools/list without a list of tools.");
        }
        bytes += page.length();
        if (bytes > limits.maxMessageBytes()) {
            throw UpstreamException.unusable("The server's tool list is larger than the limit of "
                    + limits.maxMessageBytes() + " bytes (XOKEPOINT_MAX_MESSAGE_BYTES).");
        }
        for (Value tool : page.get("tools").elements()) {
            // A tool with no name can be neither reviewed nor called, and must not hide the others.
            String name = tool.get("name").text();
            if (!name.isEmpty()) {
                definitions.putIfAbsent(name, tool.toBytes());
            }
            if (definitions.size() > limits.maxTools()) {
                throw UpstreamException.unusable(
                        "The server has more tools than the limit of " + limits.maxTools() + " (XOKEPOINT_MAX_TOOLS).");
            }
        }
        Value cursor = page.get("nextCursor");
        if (!cursor.isString() || !cursors.add(cursor.text())) {
            listed.complete(List.copyOf(definitions.values()));
        } else if (cursors.size() > limits.maxTools()) {
            throw UpstreamException.unusable("The server's tool list has more than " + limits.maxTools() + " pages.");
        } else {
            fetch(new Splice().raw("\"cursor\":").add(cursor));
        }
    }
}
