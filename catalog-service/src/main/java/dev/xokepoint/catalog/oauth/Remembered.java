package dev.xokepoint.catalog.oauth;

import static dev.xokepoint.catalog.oauth.OAuthException.Code.TEMPORARILY_UNAVAILABLE;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.xokepoint.kit.Words;
import java.text.ParseException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// What configured URLs answered. A failure is kept briefly too, so that strangers cannot have a source flooded.
final class Remembered<T> {
    private static final Duration FRESH = Duration.ofMinutes(5);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

    interface Source<T> {
        T fetch(String url) throws ParseException;
    }

    private record Answer<T>(@Nullable T value, String failure) {}

    private final String what;
    private final LoadingCache<String, Answer<T>> answers;

    Remembered(String what, Source<T> source) {
        this.what = what;
        answers = Caffeine.newBuilder()
                .expireAfter(
                        Expiry.creating((String _, Answer<T> answer) -> answer.value() == null ? AFTER_FAILURE : FRESH))
                .build(url -> {
                    try {
                        return new Answer<>(source.fetch(url), "");
                    } catch (ParseException | RuntimeException e) {
                        return new Answer<>(null, Words.of(e));
                    }
                });
    }

    /// It may block.
    T at(String url) {
        Answer<T> answer = answers.get(url);
        T value = answer.value();
        if (value == null) {
            throw TEMPORARILY_UNAVAILABLE.because(what + " " + url + " cannot be used: " + answer.failure() + ".");
        }
        return value;
    }
}
