package dev.xokepoint.pep.gateway;

import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/// An agent's POST, as an HTTP server hands it to the gateway. Everything happens on its channel's
/// event loop. It is answered once, by [#respond] or [#stream].
public interface Post {
    Channel channel();

    HttpHeaders headers();

    /// Fails with [TooLargeException] or [TooSlowException] past a limit on requests.
    CompletableFuture<byte[]> body();

    /// For the answer, whichever it will be.
    void addHeader(String name, String value);

    void respond(Response response);

    /// Begins a 200 of server-sent events. `onRoom` is told false when the agent falls behind, and true
    /// when it has caught up or left.
    Events stream(Consumer<Boolean> onRoom);

    interface Events {
        void send(byte[] event);

        void end();
    }

    final class TooSlowException extends RuntimeException {
        public TooSlowException(String sentence) {
            super(sentence, null, false, false);
        }
    }

    final class TooLargeException extends RuntimeException {
        public TooLargeException() {
            super(null, null, false, false);
        }
    }
}
