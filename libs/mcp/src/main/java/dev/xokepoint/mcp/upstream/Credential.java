package dev.xokepoint.mcp.upstream;

import java.util.concurrent.CompletableFuture;

/// How the gateway is known to a server. It is asked anew for each request, and never blocks.
public interface Credential {
    /// A stored one is always the same.
    record Header(String name, String value) implements Credential {
        @Override
        public CompletableFuture<Header> current() {
            return CompletableFuture.completedFuture(this);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /// Completes on any thread. A failure's message is a sentence that quotes no secret.
    CompletableFuture<Header> current();

    /// The server answered 401 to it.
    default void refused(Header header) {}
}
