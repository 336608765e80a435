package dev.xokepoint.console.web;

import dev.xokepoint.kit.Invisible;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// How the pages spell things.
public final class Words {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss").withZone(ZoneOffset.UTC);

    /// `hidden` stands for a character that a model would read and a person would not see.
    public record Run(String text, boolean hidden) {}

    private Words() {}

    /// Line breaks stay, for text that is shown with them.
    public static List<Run> runs(String text) {
        List<Run> runs = new ArrayList<>();
        int from = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int point = text.codePointAt(at);
            if (point != '\n' && Invisible.is(point)) {
                runs.add(new Run(text.substring(from, at), false));
                runs.add(new Run("U+%04X".formatted(point), true));
                from = at + Character.charCount(point);
            }
        }
        runs.add(new Run(text.substring(from), false));
        return runs;
    }

    /// In UTC, as the commands and the logs have it.
    public static String time(Instant time) {
        return TIME.format(time);
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long number, String thing) {
        return number(number) + " " + thing + (number == 1 ? "" : "s");
    }

    /// `no_grant` as "no grant".
    public static String spaced(String word) {
        return word.replace('_', ' ');
    }
}
