package dev.xokepoint.kit;

import java.util.concurrent.CompletionStage;

/// A running service. It is listening once it exists, and services may start in any order.
public interface Service extends AutoCloseable {
    /// Completes when the service can first do its job.
    CompletionStage<?> ready();

    @Override
    void close();
}
