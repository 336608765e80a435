package dev.xokepoint.mcp.wire;

import dev.xokepoint.json.MalformedJsonException;
import java.util.ArrayList;
import java.util.HexFormat;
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

    /// An entry that is looked at costs up to a kilobyte of heap, although it may be two bytes long.
    private static final int MAX_ENTRIES = 100_000;

    private final byte[] bytes;
    private final int end;
    private final int maxDepth;
    private int at;

    /// How many more members and elements may come, of those no deeper than `countedDepth`.
    private int room = Integer.MAX_VALUE;

    private int countedDepth = INDEXED_LEVELS + 1;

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
            new Scanner(array.bytes, array.from, array.to, DEEPEST).array(1, elements, 0);
        } catch (MalformedJsonException e) {
            throw new IllegalStateException("The value was scanned before", e);
        }
        return elements;
    }

    Value whole() throws MalformedJsonException {
        room = MAX_ENTRIES;
        Value value = peek() == '[' ? batch() : value(0, INDEXED_LEVELS);
        if (peek() >= 0) {
            throw malformed();
        }
        return value;
    }

    /// Each message is read as it would be alone, so that its entries count alike.
    private Value batch() throws MalformedJsonException {
        int from = at;
        array(1, new ArrayList<>(), INDEXED_LEVELS);
        return new Value(bytes, from, at, null);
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
            case '[' -> array(depth + 1, null, 0);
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
            count(depth);
            peek();
            int keyFrom = at;
            string();
            int keyTo = at;
            expect(':');
            if (members == null) {
                skip(depth);
            } else {
                String key = Value.textOf(bytes, keyFrom, keyTo);
                countedDepth = depth + (levels == 0 ? levelsLookedInto(key) : 1);
                members.put(key, value(depth, levels));
                countedDepth = depth;
            }
        } while (take(','));
        expect('}');
    }

    /// For a member of `params`, `result` or `error`. A tool's own data is only passed on, so any amount may come.
    private static int levelsLookedInto(String key) {
        return switch (key) {
            case "arguments", "structuredContent" -> 0;
            case "tools" -> 2;
            default -> 3;
        };
    }

    private void count(int depth) throws MalformedJsonException {
        if (depth <= countedDepth && --room < 0) {
            throw new MalformedJsonException("it has more keys and array elements than the limit of " + MAX_ENTRIES);
        }
    }

    private void array(int depth, @Nullable List<Value> elements, int levels) throws MalformedJsonException {
        if (opensEmpty(depth, ']')) {
            return;
        }
        do {
            count(depth);
            if (elements == null) {
                skip(depth);
            } else {
                elements.add(value(depth, levels));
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
        for (at = Search.special(bytes, at, end); !takeByte('"'); at = Search.special(bytes, at, end)) {
            escape();
        }
    }

    private void escape() throws MalformedJsonException {
        if (!takeByte('\\') || at == end) {
            throw malformed();
        }
        switch (bytes[at++]) {
            case '"', '\\', '/', 'b', 'f', 'n', 'r', 't' -> {}
            case 'u' -> {
                for (int i = 0; i < 4; i++) {
                    if (at == end || !HexFormat.isHexDigit(bytes[at++] & 0xff)) {
                        throw malformed();
                    }
                }
            }
            default -> throw malformed();
        }
    }

    private void literal(String word) throws MalformedJsonException {
        for (int i = 0; i < word.length(); i++) {
            if (at == end || bytes[at++] != word.charAt(i)) {
                throw malformed();
            }
        }
    }

    private void number() throws MalformedJsonException {
        takeByte('-');
        if (!takeByte('0')) {
            digits();
        }
        if (takeByte('.')) {
            digits();
        }
        if (takeByte('e') || takeByte('E')) {
            if (!takeByte('+')) {
                takeByte('-');
            }
            digits();
        }
    }

    private void digits() throws MalformedJsonException {
        int from = at;
        while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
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
        peek();
        return takeByte(wanted);
    }

    private boolean takeByte(char wanted) {
        boolean found = at < end && bytes[at] == wanted;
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
