package dev.xokepoint.policy.schema;

import com.networknt.schema.regex.RegularExpression;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/// A schema's `pattern`, which gives up rather than backtrack without end. RE2 would need no bound, but
/// real schemas use look-ahead.
final class BoundedRegex implements RegularExpression {
    private static final long BASE_READS = 100_000;
    private static final long READS_A_BYTE = 100;
    private static final ScopedValue<long[]> READS_LEFT = ScopedValue.newInstance();

    static final class TooCostlyException extends RuntimeException {
        TooCostlyException() {
            super(null, null, false, false);
        }
    }

    private final Pattern pattern;

    BoundedRegex(String ecmaScript) {
        pattern = Pattern.compile(toJava(ecmaScript));
    }

    /// All the patterns of one check share a budget, or each of many short strings could use up its own.
    static <T> T within(int argumentBytes, Supplier<T> check) {
        return ScopedValue.where(READS_LEFT, new long[] {BASE_READS + READS_A_BYTE * argumentBytes})
                .call(check::get);
    }

    /// Java's `$` also matches before a final newline, and its classes nest and intersect.
    private static String toJava(String ecmaScript) {
        var java = new StringBuilder();
        boolean inClass = false;
        for (int i = 0; i < ecmaScript.length(); i++) {
            char c = ecmaScript.charAt(i);
            if (c == '\\' && i + 1 < ecmaScript.length()) {
                java.append(c).append(ecmaScript.charAt(++i));
            } else if (inClass) {
                inClass = c != ']';
                java.append(c == '[' || c == '&' ? "\\" : "").append(c);
            } else if (ecmaScript.startsWith("[^]", i)) {
                java.append("[\\s\\S]");
                i += 2;
            } else {
                inClass = c == '[';
                java.append(c == '$' ? "\\z" : String.valueOf(c));
            }
        }
        return java.toString();
    }

    @Override
    public boolean matches(String text) {
        try {
            return pattern.matcher(new Metered(text)).find();
        } catch (StackOverflowError e) {
            throw new TooCostlyException();
        }
    }

    private static final class Metered implements CharSequence {
        private final String text;
        private final long[] readsLeft = READS_LEFT.get();

        Metered(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (--readsLeft[0] < 0) {
                throw new TooCostlyException();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
