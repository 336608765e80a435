package dev.xokepoint.records;

import java.security.SecureRandom;
import java.util.Locale;
import java.util.Optional;

/// The key to a record: 60 random bits, written in Crockford's base 32 as `XK-7H2M-9QRT-C4WD`.
public record ReferenceCode(long bits) {
    static final long MASK = (1L << 60) - 1;

    private static final String DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    private static final String SHAPE = "XK-....-....-....";
    private static final SecureRandom RANDOM = new SecureRandom();

    public static ReferenceCode mint() {
        return new ReferenceCode(RANDOM.nextLong() & MASK);
    }

    /// Reads the exact form only.
    public static Optional<ReferenceCode> parse(String text) {
        if (text.length() != SHAPE.length()) {
            return Optional.empty();
        }
        long bits = 0;
        for (int i = 0; i < SHAPE.length(); i++) {
            if (SHAPE.charAt(i) == '.') {
                int digit = DIGITS.indexOf(text.charAt(i));
                if (digit < 0) {
                    return Optional.empty();
                }
                bits = bits << 5 | digit;
            } else if (SHAPE.charAt(i) != text.charAt(i)) {
                return Optional.empty();
            }
        }
        return Optional.of(new ReferenceCode(bits));
    }

    /// Reads a code as a person may give it: in any case, with other separators or none, with O for 0.
    public static Optional<ReferenceCode> parseTyped(String text) {
        String plain = text.toUpperCase(Locale.ROOT)
                .replaceAll("[^0-9A-Z]", "")
                .replace('O', '0')
                .replaceAll("[IL]", "1");
        return parse(plain.replaceFirst("^(?:XK)?(.{4})(.{4})(.{4})$", "XK-$1-$2-$3"));
    }

    @Override
    public String toString() {
        char[] text = SHAPE.toCharArray();
        long rest = bits;
        for (int i = text.length - 1; i >= 0; i--) {
            if (text[i] == '.') {
                text[i] = DIGITS.charAt((int) (rest & 31));
                rest >>>= 5;
            }
        }
        return new String(text);
    }
}
