package dev.xokepoint.console.investigate;

import dev.xokepoint.catalog.refusal.RefusedException;
import dev.xokepoint.console.web.Failure;
import io.micronaut.http.HttpStatus;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What the audit service was asked for, or why it is missing. The rest of the page shows either way.
public record Answer<T>(@Nullable T value, @Nullable Failure failure) {
    public static <T> Answer<T> of(Supplier<T> question) {
        try {
            return new Answer<>(question.get(), null);
        } catch (RefusedException refused) {
            HttpStatus status = refused.why() == RefusedException.Why.INVALID
                    ? HttpStatus.BAD_REQUEST
                    : HttpStatus.SERVICE_UNAVAILABLE;
            return new Answer<>(null, new Failure(status, String.valueOf(refused.getMessage()), List.of()));
        }
    }

    public HttpStatus status() {
        return failure == null ? HttpStatus.OK : failure.status();
    }

    public boolean isMistaken() {
        return status() == HttpStatus.BAD_REQUEST;
    }
}
