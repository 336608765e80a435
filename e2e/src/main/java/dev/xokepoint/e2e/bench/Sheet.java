package dev.xokepoint.e2e.bench;

import dev.xokepoint.kit.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The figures of one size, by step. A step that fails has none, and fails the run at its end.
final class Sheet {
    private final Map<String, String> figures = new LinkedHashMap<>();
    private final List<String> failures = new ArrayList<>();

    /// Keeps the median.
    void time(String name, int repeats, Timing.Step step) {
        try {
            note(name, Timing.of(repeats, step).median());
        } catch (Exception e) {
            figures.put(name, "failed");
            fail(name + ": " + Words.clip(String.valueOf(e), 2000));
        }
    }

    void note(String name, double millis) {
        figures.put(name, (millis < 100 ? "%.1f" : "%,.0f").formatted(millis));
        System.err.println(name + ": " + figures.get(name) + " ms");
    }

    void fail(String why) {
        failures.add(why);
        System.err.println("FAILED " + why);
    }

    /// Returns `text`, and throws unless it holds `wanted`.
    static String expect(String wanted, String text) {
        if (!text.contains(wanted)) {
            throw new IllegalStateException("\"" + wanted + "\" is not in: " + text);
        }
        return text;
    }

    static void print(String smallName, Sheet small, String largeName, Sheet large) {
        System.out.printf("| Step | %s, ms | %s, ms |%n|---|---|---|%n", smallName, largeName);
        large.figures.forEach((step, figure) ->
                System.out.printf("| %s | %s | %s |%n", step, small.figures.getOrDefault(step, ""), figure));
        int failed = small.failures.size() + large.failures.size();
        if (failed > 0) {
            throw new IllegalStateException(failed + " steps failed, as told above");
        }
    }
}
