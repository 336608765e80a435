package dev.xokepoint.console.web;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The fields of a form or a query. A missing one is empty, and the operation that needs it says so.
public record Form(Map<String, List<String>> fields) {
    public static Form of(@Nullable String encoded) {
        try {
            // Netty's own limit would drop fields silently. The size of a request bounds their number.
            return new Form(new QueryStringDecoder(Objects.toString(encoded, ""), UTF_8, false, Integer.MAX_VALUE, true)
                    .parameters());
        } catch (IllegalArgumentException e) {
            throw INVALID.because("The form cannot be read: it has a % that is no escape.");
        }
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    /// Without the spaces that pasting leaves around it.
    public String text(String name) {
        return exact(name).strip();
    }

    public String exact(String name) {
        return all(name).isEmpty() ? "" : all(name).getLast();
    }

    public List<String> all(String name) {
        return fields.getOrDefault(name, List.of());
    }

    /// Whether a text holds what was typed in a search box, in either case.
    public Predicate<String> search(String name) {
        return Pattern.compile(text(name), Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .asPredicate();
    }

    /// Those of a text area that are not blank.
    public List<String> lines(String name) {
        return exact(name)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
