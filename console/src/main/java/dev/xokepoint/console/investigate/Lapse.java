package dev.xokepoint.console.investigate;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// How the pages spell a length of time.
public final class Lapse {
    private Lapse() {}

    public static String of(@Nullable Long micros) {
        if (micros == null) {
            return "–";
        }
        return micros >= 1_000_000
                ? String.format(Locale.ROOT, "%.1f s", micros / 1e6)
                : String.format(Locale.ROOT, micros < 10_000 ? "%.2f ms" : "%.0f ms", micros / 1e3);
    }
}
