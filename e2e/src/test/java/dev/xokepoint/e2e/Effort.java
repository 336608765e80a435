package dev.xokepoint.e2e;

/// How often the longest tests repeat themselves. `-Dthorough` asks for more than an ordinary run has time for.
public final class Effort {
    private Effort() {}

    public static int of(int ordinary, int thorough) {
        return Boolean.getBoolean("thorough") ? thorough : ordinary;
    }
}
