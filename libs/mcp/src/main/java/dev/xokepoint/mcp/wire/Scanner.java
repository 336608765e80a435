package dev.xokepoint.mcp.wire;

import dev.xokepoint.json.MalformedJsonException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Finds where JSON values begin and end, without decoding them.
final class Scanner {
    /// A message and its `params` or `result` are indexed in the first pass, so a large one needs no second.
    private static final int INDEXED_LEVELS = 2;

    /// What the stack holds safely, whatever the setting says.
    private static final int DEEPEST = 1_000;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;

    private final byte[] bytes;
    private final int end;
    private final int maxDepth;
    private int at;

    Scanner(byte[] bytes, int from, int end, int maxDepth) {
        this.bytes = bytes;
        this.end = end;
        this.maxDepth = Math.min(maxDepth, DEEPEST);
        at = from;
    }

    static Map<String, Value> membersOf(Value object) {
        try {
            return new Scanner(object.bytes, object.from, object.to, DEEPEST)
                    .value(0, 1)
                    .members();
        } catch (MalformedJsonException e) {
            throw new IllegalStateException("The value was scanned before", e);
        }
    }

    static List<Value> elementsOf(Value array) {
        List<Value> elements = new ArrayList<>();
        try {
            new Scanner(array.bytes, array.from, array.to, DEEPEST).array(1, elements);
        } catch (MalformedJsonException e) {
            throw new IllegalStateException("The value was scanned before", e);
        }
        return elements;
    }

    Value whole() throws MalformedJsonException {
        Value value = value(0, INDEXED_LEVELS);
        if (peek() >= 0) {
            throw malformed();
        }
        return value;
    }

    private Value value(int depth, int levels) throws MalformedJsonException {
        Map<String, Value> members = peek() == '{' && levels > 0 ? new LinkedHashMap<>() : null;
        int from = at;
        if (members == null) {
            skip(depth);
        } else {
            object(depth + 1, members, levels - 1);
        }
        return new Value(bytes, from, at, members);
    }

    private void skip(int depth) throws MalformedJsonException {
        switch (peek()) {
            case '{' -> object(depth + 1, null, 0);
            case '[' -> array(depth + 1, null);
            case '"' -> string();
            case 't' -> literal("true");
            case 'f' -> literal("false");
            case 'n' -> literal("null");
            default -> number();
        }
    }

    private void object(int depth, @Nullable Map<String, Value> members, int levels) throws MalformedJsonException {
        if (opensEmpty(depth, '}')) {
            return;
        }
        do {
            peek();
            int keyFrom = at;
            string();
            int keyTo = at;
            expect(':');
            if (members == null) {
                skip(depth);
            } else {
                members.put(Value.textOf(bytes, keyFrom, keyTo), value(depth, levels));
            }
        } while (take(','));
        expect('}');
    }

    private void array(int depth, @Nullable List<Value> elements) throws MalformedJsonException {
        if (opensEmpty(depth, ']')) {
            return;
        }
        do {
            if (elements == null) {
                skip(depth);
            } else {
                elements.add(value(depth, 0));
            }
        } while (take(','));
        expect(']');
    }

    private boolean opensEmpty(int depth, char closing) throws MalformedJsonException {
        if (depth > maxDepth) {
            throw new MalformedJsonException("it is nested deeper than the limit of " + maxDepth);
        }
        at++;
        return take(closing);
    }

    private void string() throws MalformedJsonException {
        expect('"');
        for (int i = nextQuoteOrEscape(at); i < end; i = nextQuoteOrEscape(i + 2)) {
            if (bytes[i] == '"') {
                at = i + 1;
                return;
            }
        }
        throw malformed();
    }

    /// Eight bytes at a time, since a large result is mostly one string.
    private int nextQuoteOrEscape(int from) {
        int i = from;
        for (; i < end - 7; i += 8) {
            long word = (long) WORDS.get(bytes, i);
            long found = zeroBytes(word ^ ('"' * ONES)) | zeroBytes(word ^ ('\\' * ONES));
            if (found != 0) {
                return i + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        while (i < end && bytes[i] != '"' && bytes[i] != '\\') {
            i++;
        }
        return i;
    }

    /// The lowest bit set is in the first byte that is zero.
    private static long zeroBytes(long word) {
        return (word - ONES) & ~word & (ONES << 7);
    }

    private void literal(String word) throws MalformedJsonException {
        for (int i = 0; i < word.length(); i++) {
            if (at == end || bytes[at++] != word.charAt(i)) {
                throw malformed();
            }
        }
    }

    private void number() throws MalformedJsonException {
        int from = at;
        while (at < end && ((bytes[at] >= '0' && bytes[at] <= '9') || "-+.eE".indexOf(bytes[at]) >= 0)) {
            at++;
        }
        if (at == from) {
            throw malformed();
        }
    }

    private void expect(char wanted) throws MalformedJsonException {
        if (!take(wanted)) {
            throw malformed();
        }
    }

    private boolean take(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    /// Skips white space. Negative at the end.
    private int peek() {
        while (at < end && (bytes[at] == ' ' || bytes[at] == '\n' || bytes[at] == '\r' || bytes[at] == '\t')) {
            at++;
        }
        return at < end ? bytes[at] & 0xff : -1;
    }

    private static MalformedJsonException malformed() {
        return new MalformedJsonException("it is not valid JSON");
    }
}
