package dev.xokepoint.console.overview;

import dev.xokepoint.catalog.items.Item;
import org.jspecify.annotations.Nullable;

/// Something that needs a person, with its next step.
///
/// @param href where that step is taken, or null if it is a button that lifts `lifts`
public record Line(
        String tone,
        String label,
        String text,
        String step,
        @Nullable String href,
        @Nullable Item lifts) {
    static Line link(String tone, String label, String text, String step, String href) {
        return new Line(tone, label, text, step, href, null);
    }

    static Line button(String tone, String label, String text, String step, Item lifts) {
        return new Line(tone, label, text, step, null, lifts);
    }
}
