package dev.xokepoint.catalog.refusal;

import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.kit.Words;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/// Wording that helps with a typo.
public final class Hints {
    private static final int MAX_QUOTED = 80;

    private Hints() {}

    public static String quote(String text) {
        return '"' + Words.clip(text, MAX_QUOTED) + '"';
    }

    /// Says that a server or an agent does not exist.
    public static String unknown(Items items, Kind kind, String name) {
        var known = items.all(kind).stream().map(item -> item.key().owner()).toList();
        return "There is no " + kind.word() + " " + quote(name) + "." + nearest(name, known);
    }

    /// Says that a server did not list a tool.
    public static String unlisted(Items items, String server, String tool) {
        var known = items.ownedBy(Kind.DEFINITION, server).stream()
                .map(item -> item.key().name())
                .toList();
        return "Server " + server + " lists no tool " + quote(tool) + "." + nearest(tool, known);
    }

    /// A sentence to append, or nothing if no name is near.
    public static String nearest(String typed, Collection<String> known) {
        int near = Math.max(2, Math.min(typed.length() / 3, 8));
        return known.stream()
                .filter(name -> Math.abs(name.length() - typed.length()) <= near && distance(typed, name) <= near)
                .min(Comparator.comparingInt(name -> distance(typed, name)))
                .map(name -> " Did you mean " + quote(name) + "?")
                .orElse("");
    }

    private static int distance(String typed, String known) {
        String from = Words.clip(typed, MAX_QUOTED).toLowerCase(Locale.ROOT);
        String to = Words.clip(known, MAX_QUOTED).toLowerCase(Locale.ROOT);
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
