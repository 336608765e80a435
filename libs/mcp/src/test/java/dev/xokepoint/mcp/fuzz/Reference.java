package dev.xokepoint.mcp.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.xokepoint.mcp.Limits;
import dev.xokepoint.mcp.wire.Value;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/// JSON as Gson reads it, which shares no code with Jackson or with our scanner.
///
/// @param tree maps, lists, strings and literals; of duplicate keys the last counts
record Reference(Object tree, boolean hasDuplicateKey) {
    static final int MAX_DEPTH = Limits.DEFAULT.maxJsonDepth();

    /// A number, `true`, `false` or `null`, as it was written.
    record Literal(String text) {}

    static final Literal NULL = new Literal("null");

    /// Gson takes a number whose first digits are a multiple of 2^64 for one with a leading zero.
    static boolean mayMisread(byte[] bytes) {
        int digits = 0;
        for (int i = 0; i < bytes.length && digits <= 20; i++) {
            digits = bytes[i] >= '0' && bytes[i] <= '9' ? digits + 1 : 0;
        }
        return digits > 20;
    }

    /// Null unless the bytes are strict JSON within the depth limit.
    static Reference of(byte[] bytes) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            // The space keeps Gson from skipping a byte order mark.
            var reader = new JsonReader(new StringReader(" " + text));
            reader.setStrictness(Strictness.STRICT);
            reader.setNestingLimit(MAX_DEPTH);
            boolean[] duplicate = {false};
            Object tree = read(reader, duplicate);
            return reader.peek() == JsonToken.END_DOCUMENT ? new Reference(tree, duplicate[0]) : null;
        } catch (IOException e) {
            return null;
        }
    }

    /// Null if there is nothing at that path.
    Object at(String... path) {
        Object node = tree;
        for (String key : path) {
            node = node instanceof Map<?, ?> object ? object.get(key) : null;
        }
        return node;
    }

    private static Object read(JsonReader reader, boolean[] duplicate) throws IOException {
        return switch (reader.peek()) {
            case BEGIN_OBJECT -> {
                var members = new HashMap<String, Object>();
                reader.beginObject();
                while (reader.hasNext()) {
                    boolean replaced = members.put(reader.nextName(), read(reader, duplicate)) != null;
                    duplicate[0] |= replaced;
                }
                reader.endObject();
                yield members;
            }
            case BEGIN_ARRAY -> {
                var elements = new ArrayList<>();
                reader.beginArray();
                while (reader.hasNext()) {
                    elements.add(read(reader, duplicate));
                }
                reader.endArray();
                yield elements;
            }
            case STRING -> reader.nextString();
            case BOOLEAN -> new Literal(Boolean.toString(reader.nextBoolean()));
            case NULL -> {
                reader.nextNull();
                yield NULL;
            }
            default -> new Literal(reader.nextString());
        };
    }

    /// Our own reading, in the same shape.
    static Object treeOf(Value value) {
        if (value.isObject()) {
            var members = new HashMap<String, Object>();
            value.members().forEach((key, member) -> members.put(key, treeOf(member)));
            return members;
        }
        if (value.isArray()) {
            return value.elements().stream().map(Reference::treeOf).toList();
        }
        return value.isString() ? value.text() : value.isPresent() ? new Literal(value.json()) : null;
    }

    /// Far cheaper than AssertJ, which would take most of the fuzzer's time.
    static void same(String what, Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) {
            throw new AssertionError(what + ": expected " + expected + " but got " + actual);
        }
    }
}
