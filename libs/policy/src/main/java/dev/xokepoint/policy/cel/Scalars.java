package dev.xokepoint.policy.cel;

import org.jspecify.annotations.Nullable;

final class Scalars {
    private Scalars() {}

    /// Text as it is and a whole number as its digits, or "" for anything else and for text that has a
    /// control character or a lone surrogate.
    static String text(@Nullable Object value) {
        return switch (value) {
            case String text when text.codePoints().noneMatch(Scalars::isUnsafe) -> text;
            case Long whole -> whole.toString();
            case Double number
            when number == Math.rint(number) && Math.abs(number) <= 0x1p53 -> Long.toString(number.longValue());
            case null, default -> "";
        };
    }

    private static boolean isUnsafe(int codePoint) {
        return Character.isISOControl(codePoint) || Character.getType(codePoint) == Character.SURROGATE;
    }
}
