package dev.xokepoint.cli.terminal;

import dev.xokepoint.kit.Invisible;

/// Makes text from outside harmless: it cannot drive a terminal, forge a line or hide from a reader.
public final class Visible {
    private Visible() {}

    public static String of(String text) {
        return Invisible.spelled(text);
    }
}
