package dev.xokepoint.console.diff;

import com.google.common.base.CharMatcher;
import java.util.List;
/// A line of text, whose indent is apart so that it wraps under itself.

public record Line(String indent, List<Piece> pieces) {
    /// `marked` words are not on the other side of a diff.
    public record Piece(String text, boolean marked) {}

    public static Line of(String text) {
        String indent = indentOf(text);
        return new Line(indent, List.of(new Piece(text.substring(indent.length()), false)));
    }

    static String indentOf(String text) {
        return text.substring(
                0, text.length() - CharMatcher.is(' ').trimLeadingFrom(text).length());
    }
}
