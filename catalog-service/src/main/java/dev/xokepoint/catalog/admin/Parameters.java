package dev.xokepoint.catalog.admin;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;

import com.google.common.primitives.Longs;
import io.micronaut.http.HttpRequest;
import java.util.Map;

/// Reads the values in a request's URL.
final class Parameters {
    private Parameters() {}

    static Map<String, String> of(HttpRequest<?> request) {
        return request.getParameters().asMap(String.class, String.class);
    }

    static long number(String what, String text, long max) {
        Long number = Longs.tryParse(text);
        if (number == null || number < 1 || number > max) {
            throw INVALID.because(what + " must be a whole number from 1 to " + max + ".");
        }
        return number;
    }
}
