package dev.xokepoint.mcp.credentials;

import dev.xokepoint.mcp.upstream.Credential;
import java.util.concurrent.CompletableFuture;

/// The message is a sentence for an administrator, and quotes no secret or token.
final class NoCredentialException extends RuntimeException {
    NoCredentialException(String sentence) {
        super(sentence, null, false, false);
    }

    /// A credential that can never be had.
    static Credential always(String sentence) {
        return () -> CompletableFuture.failedFuture(new NoCredentialException(sentence));
    }
}
