package dev.xokepoint.mcp.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/// How a name or an argument is written in an `Mcp-Name` or `Mcp-Param-*` header.
public final class HeaderText {
    private static final String OPEN = "=?base64?";
    private static final String CLOSE = "?=";
    private static final CharMatcher PRINTABLE = CharMatcher.inRange(' ', '~');

    private HeaderText() {}

    public static String encode(String text) {
        boolean plain =
                PRINTABLE.matchesAllOf(text) && !text.startsWith(" ") && !text.endsWith(" ") && !isWrapped(text);
        return plain ? text : OPEN + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + CLOSE;
    }

    /// Null if the header is malformed.
    public static @Nullable String decode(String header) {
        if (!isWrapped(header)) {
            return PRINTABLE.matchesAllOf(header) ? header : null;
        }
        String encoded = header.substring(OPEN.length(), header.length() - CLOSE.length());
        try {
            byte[] bytes = Base64.getDecoder().decode(encoded);
            return encoded.length() % 4 == 0 && Utf8.isWellFormed(bytes) ? new String(bytes, UTF_8) : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private static boolean isWrapped(String text) {
        return text.length() >= OPEN.length() + CLOSE.length() && text.startsWith(OPEN) && text.endsWith(CLOSE);
    }
}
