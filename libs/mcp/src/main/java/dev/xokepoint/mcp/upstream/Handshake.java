package dev.xokepoint.mcp.upstream;

import dev.xokepoint.kit.Futures;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.wire.Splice;
import dev.xokepoint.mcp.wire.Value;
import dev.xokepoint.mcp.wire.Version;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/// The gateway's own setup with a server, in which it declares no capability.
///
/// @param deadline in the terms of [System#nanoTime]
record Handshake(Client client, Endpoint endpoint, long deadline) {
    CompletableFuture<Session> open(Transport transport, Version version) {
        if (transport == Transport.HTTP_SSE) {
            return listen().thenCompose(session -> initializeStream(session, version));
        }
        return version.isModern()
                ? discover(new Session(endpoint, version, null))
                : initialize(new Session(endpoint, null, null), version);
    }

    /// The first half of the setup over HTTP+SSE.
    CompletableFuture<Session> listen() {
        return SessionStream.open(client, endpoint, deadline);
    }

    /// The second half. A server behind a path prefix often names an endpoint without it, so a failure shows the URL.
    CompletableFuture<Session> initializeStream(Session listening, Version wanted) {
        return initialize(listening, wanted).exceptionally(failure -> {
            var _ = listening.close(client);
            throw UpstreamException.unusable("The setup at the server's endpoint "
                    + Words.clip(listening.endpoint().withoutQuery(), 200) + " failed. " + Words.of(failure));
        });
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

    private CompletableFuture<Session> initialize(Session blank, Version wanted) {
        Rpc rpc = rpc(blank);
        var params = new Splice()
                .raw("\"protocolVersion\":")
                .text(wanted.date())
                .raw(",\"capabilities\":{},\"clientInfo\":{\"name\":\"xokepoint\",\"version\":\"1\"}");
        return rpc.ask("initialize", params).thenCompose(result -> {
            Version agreed = Version.of(result.get("protocolVersion").text());
            var session = new Session(blank.endpoint(), agreed, rpc.sessionId(), blank.stream());
            CompletableFuture<?> told = agreed == null || agreed.isModern()
                    ? CompletableFuture.failedFuture(UpstreamException.unusable(
                            "The server answered initialize with a protocol version that the gateway does not speak."))
                    : session.tell(
                            client,
                            new Splice().raw("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}"),
                            deadline);
            Futures.onDone(told, (_, failure) -> {
                if (failure != null) {
                    var _ = session.close(client);
                }
            });
            return told.thenApply(_ -> session);
        });
    }
}
