package dev.xokepoint.policy.cel;

import java.util.regex.Pattern;

/// Resource ids that are paths.
public final class Paths {
    private static final Pattern DOT_SEGMENT = Pattern.compile("(^|[/\\\\])\\.\\.?([/\\\\;]|$)");
    private static final Pattern OTHER_SPELLING = Pattern.compile("//|\\\\|%[uU]?\\p{XDigit}{2}");

    private Paths() {}

    static boolean hasDotSegment(String text) {
        return DOT_SEGMENT.matcher(text).find();
    }

    /// Whether a server can take the path for no other than it seems to be.
    public static boolean isPlain(String path) {
        return !path.isEmpty()
                && !hasDotSegment(path)
                && !OTHER_SPELLING.matcher(path).find();
    }

    /// Whether `path` is `folder` or lies below it, by whole segments.
    public static boolean isUnder(String path, String folder) {
        String base = folder.endsWith("/") ? folder.substring(0, folder.length() - 1) : folder;
        return (path.equals(base) || path.startsWith(base + "/")) && isPlain(path);
    }
}
