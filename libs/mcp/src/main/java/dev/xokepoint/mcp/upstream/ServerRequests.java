package dev.xokepoint.mcp.upstream;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;

/// Answers what a legacy server asks. The gateway declared no capability, so only `ping` succeeds.
final class ServerRequests {
    /// A server that floods us with requests must not get a connection for each.
    private static final int MAX_OPEN_REPLIES = 16;

    private final Client client;
    private final Session session;
    private int openReplies;

    ServerRequests(Client client, Session session) {
        this.client = client;
        this.session = session;
    }

    void answer(Value request) {
        if (session.isModern() || openReplies == MAX_OPEN_REPLIES) {
            return;
        }
        openReplies++;
        var reply = new Splice()
                .raw("{\"jsonrpc\":\"2.0\",\"id\":")
                .add(request.get("id"))
                .raw(
                        request.get("method").text().equals("ping")
                                ? ",\"result\":{}}"
                                : ",\"error\":{\"code\":-32601,\"message\":\"Method not found\"}}");
        Futures.onDone(session.tell(client, reply), (_, _) -> openReplies--);
    }
}
