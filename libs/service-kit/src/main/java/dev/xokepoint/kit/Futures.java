package dev.xokepoint.kit;

import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

public final class Futures {
    private Futures() {}

    /// Ends a chain: runs `action` with the result or the unwrapped failure, and logs what it throws,
    /// which `whenComplete` would swallow.
    public static <T> void onDone(CompletionStage<T> stage, BiConsumer<@Nullable T, @Nullable Throwable> action) {
        var _ = stage.handle((value, failure) -> {
            try {
                action.accept(value, failure == null ? null : cause(failure));
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(Futures.class).error("A callback failed", e);
            }
            return true;
        });
    }

    public static Throwable cause(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }
}
