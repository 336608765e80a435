package dev.xokepoint.mcp.upstream;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/// The gateway's own setup with a server, in which it declares no capability.
///
/// @param deadline in the terms of [System#nanoTime]
record Handshake(Client client, Endpoint endpoint, long deadline) {
    CompletableFuture<Session> open(Version version) {
        return version.isModern() ? discover(new Session(endpoint, version, null)) : initialize(version);
    }

    /// A request in a session, under the same deadline.
    CompletableFuture<Value> ask(Session session, String method, Splice params) {
        return rpc(session).ask(method, params);
    }

    private Rpc rpc(Session session) {
        return new Rpc(client, session, Duration.ofDays(1), deadline);
    }

    private CompletableFuture<Session> discover(Session session) {
        return ask(session, "server/discover", new Splice()).thenApply(result -> {
            if (result.get("supportedVersions").elements().stream()
                    .noneMatch(offered -> Version.of(offered.text()) == session.version())) {
                throw UpstreamException.unusable("The server does not offer " + Version.V2026_07_28.date() + ".");
            }
            return session;
        });
    }

    private CompletableFuture<Session> initialize(Version wanted) {
        Rpc rpc = rpc(new Session(endpoint, null, null));
        var params = new Splice()
                .raw("\"protocolVersion\":")
                .text(wanted.date())
                .raw(",\"capabilities\":{},\"clientInfo\":{\"name\":\"xokepoint\",\"version\":\"1\"}");
        return rpc.ask("initialize", params).thenCompose(result -> {
            Version agreed = Version.of(result.get("protocolVersion").text());
            var session = new Session(endpoint, agreed, rpc.sessionId());
            CompletableFuture<?> told = agreed == null || agreed.isModern()
                    ? CompletableFuture.failedFuture(UpstreamException.unusable(
                            "The server answered initialize with a protocol version that the gateway does not speak."))
                    : session.tell(
                            client, new Splice().raw("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}"));
            Futures.onDone(told, (_, failure) -> {
                if (failure != null) {
                    var _ = session.close(client);
                }
            });
            return told.thenApply(_ -> session);
        });
    }
}
