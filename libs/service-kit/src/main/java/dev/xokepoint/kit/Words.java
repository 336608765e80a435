package dev.xokepoint.kit;

import com.google.common.base.Throwables;
import java.util.Locale;
import java.util.Objects;

/// Text for records, messages and logs.
public final class Words {
    private Words() {}

    /// The product's word for a value of a contract: `REASON_NO_GRANT` is `no_grant`.
    public static String of(Enum<?> value) {
        return value.name().substring(value.name().indexOf('_') + 1).toLowerCase(Locale.ROOT);
    }

    /// The innermost cause, which is the one that says what went wrong.
    public static String of(Throwable failure) {
        Throwable root = Throwables.getRootCause(failure);
        return Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    }

    /// Bounds a stranger's text before it is kept or quoted.
    public static String clip(String text, int max) {
        if (text.length() <= max) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(max - 1)) ? max - 1 : max) + "…";
    }
}
