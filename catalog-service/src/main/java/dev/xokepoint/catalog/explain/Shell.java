package dev.xokepoint.catalog.explain;

import java.util.regex.Pattern;

/// Puts a caller's values into a command.
final class Shell {
    private static final Pattern BARE = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_./:=@+-]*");

    private Shell() {}

    /// A value that starts with `-` or `@` must not be read as an option or a file of them.
    static String option(String name, String value) {
        return " --" + name + (value.startsWith("-") || value.startsWith("@") ? "=" : " ") + quote(value);
    }

    static String quote(String value) {
        return BARE.matcher(value).matches() ? value : "'" + value.replace("'", "'\\''") + "'";
    }
}
