package dev.xokepoint.mcp.upstream;

import java.util.concurrent.CompletableFuture;

/// For what a session sends between calls, when the token that its owner opened it with may have expired.
final class LatestCredential implements Credential {
    private volatile Credential credential;

    LatestCredential(Credential credential) {
        this.credential = credential;
    }

    void set(Credential later) {
        credential = later;
    }

    @Override
    public CompletableFuture<Header> current() {
        return credential.current();
    }

    @Override
    public void refused(Header header) {
        credential.refused(header);
    }
}
