package dev.xokepoint.records;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// Finds reference codes in whatever was pasted: a code alone, a message, a line of a log or a whole reply.
public final class PastedCode {
    private static final String GAP = "(?:%2D|[^\\p{Alnum}]){0,8}";
    private static final Pattern WITHIN =
            Pattern.compile("(?i)XK" + (GAP + "(\\p{Alnum}{4})").repeat(3) + "(?!\\p{Alnum})");

    private PastedCode() {}

    /// Each code once, in order.
    public static List<ReferenceCode> findAll(String pasted) {
        return ReferenceCode.parseTyped(pasted)
                .map(List::of)
                .orElseGet(() -> WITHIN.matcher(pasted)
                        .results()
                        .map(found -> ReferenceCode.parseTyped(found.group(1) + found.group(2) + found.group(3)))
                        .flatMap(Optional::stream)
                        .distinct()
                        .toList());
    }
}
