package dev.xokepoint.kit;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/// Finds the name that was meant.
public final class Typos {
    private static final int MAX_COMPARED = 80;

    private Typos() {}

    /// A sentence to append, or nothing if no name is near.
    public static String nearest(String typed, Collection<String> known) {
        int near = Math.max(2, Math.min(typed.length() / 3, 8));
        return known.stream()
                .filter(name -> Math.abs(name.length() - typed.length()) <= near && distance(typed, name) <= near)
                .min(Comparator.comparingInt(name -> distance(typed, name)))
                .map(name -> " Did you mean \"" + Words.clip(name, MAX_COMPARED) + "\"?")
                .orElse("");
    }

    private static int distance(String typed, String known) {
        String from = Words.clip(typed, MAX_COMPARED).toLowerCase(Locale.ROOT);
        String to = Words.clip(known, MAX_COMPARED).toLowerCase(Locale.ROOT);
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replace, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[to.length()];
    }
}
