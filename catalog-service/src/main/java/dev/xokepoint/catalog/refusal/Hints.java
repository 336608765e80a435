package dev.xokepoint.catalog.refusal;

import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.kit.Typos;
import dev.xokepoint.kit.Words;
import java.util.Optional;

/// Wording that helps with a typo.
public final class Hints {
    private static final int MAX_QUOTED = 80;

    private Hints() {}

    public static String quote(String text) {
        return '"' + Words.clip(text, MAX_QUOTED) + '"';
    }

    /// Says so if there is no such item.
    public static Optional<String> missing(Items items, Kind kind, String name) {
        return items.get(Key.of(kind, name)) == null ? Optional.of(unknown(items, kind, name)) : Optional.empty();
    }

    /// Says that an item does not exist.
    public static String unknown(Items items, Kind kind, String name) {
        var known = items.all(kind).stream().map(item -> item.key().owner()).toList();
        return "There is no " + kind.word() + " " + quote(name) + "." + Typos.nearest(name, known);
    }

    /// Says that a server did not list a tool.
    public static String unlisted(Items items, String server, String tool) {
        var known = items.ownedBy(Kind.DEFINITION, server).stream()
                .map(item -> item.key().name())
                .toList();
        return "Server " + server + " lists no tool " + quote(tool) + "." + Typos.nearest(tool, known);
    }
}
