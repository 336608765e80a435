package dev.xokepoint.mcp.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.json.Json;
import dev.xokepoint.json.MalformedJsonException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/// Where one JSON value lies in a message. It is passed on as the bytes that came, so numbers, escapes
/// and unknown fields survive, and only the objects that are looked into are indexed.
public final class Value {
    public static final Value MISSING = new Value(new byte[0], 0, 0, Map.of());

    final byte[] bytes;
    final int from;
    final int to;
    private @Nullable Map<String, Value> members;

    Value(byte[] bytes, int from, int to, @Nullable Map<String, Value> members) {
        this.bytes = bytes;
        this.from = from;
        this.to = to;
        this.members = members;
    }

    /// Checks the grammar of the first `length` bytes, which must not change afterwards, and bounds what
    /// looking into the message can cost. It does not look for invalid UTF-8 or duplicate keys: [Json#check] does.
    public static Value scan(byte[] bytes, int length, int maxDepth) throws MalformedJsonException {
        return new Scanner(bytes, 0, length, maxDepth).whole();
    }

    /// For JSON that we wrote.
    public static Value of(String json) {
        byte[] bytes = json.getBytes(UTF_8);
        return new Value(bytes, 0, bytes.length, null);
    }

    public Value get(String key) {
        return members().getOrDefault(key, MISSING);
    }

    /// Empty unless this is an object.
    public Map<String, Value> members() {
        if (members == null) {
            members = isObject() ? Scanner.membersOf(this) : Map.of();
        }
        return members;
    }

    /// Empty unless this is an array.
    public List<Value> elements() {
        return isArray() ? Scanner.elementsOf(this) : List.of();
    }

    /// A batch is its elements, and anything else is one message.
    public void forEachMessage(Consumer<Value> action) {
        if (isArray()) {
            elements().forEach(action);
        } else {
            action.accept(this);
        }
    }

    /// What a string says. Empty for any other value.
    public String text() {
        return isString() ? textOf(bytes, from, to) : "";
    }

    static String textOf(byte[] bytes, int from, int to) {
        String plain = new String(bytes, from + 1, to - from - 2, UTF_8);
        if (plain.indexOf('\\') < 0) {
            return plain;
        }
        try (var parser = Json.TRUSTED.mapper().createParser(bytes, from, to - from)) {
            parser.nextToken();
            return parser.getString();
        } catch (JacksonException e) {
            return "";
        }
    }

    public boolean isPresent() {
        return to > from;
    }

    /// Present, and not `null`.
    public boolean isSet() {
        return isPresent() && first() != 'n';
    }

    public boolean isObject() {
        return first() == '{';
    }

    public boolean isArray() {
        return first() == '[';
    }

    public boolean isString() {
        return first() == '"';
    }

    public boolean isNumber() {
        return first() == '-' || (first() >= '0' && first() <= '9');
    }

    public boolean isBoolean() {
        return isTrue() || first() == 'f';
    }

    public boolean isTrue() {
        return first() == 't';
    }

    private int first() {
        return isPresent() ? bytes[from] : 0;
    }

    public int length() {
        return to - from;
    }

    public byte[] toBytes() {
        return Arrays.copyOfRange(bytes, from, to);
    }

    /// The JSON as it was written.
    public String json() {
        return new String(bytes, from, to - from, UTF_8);
    }
}
