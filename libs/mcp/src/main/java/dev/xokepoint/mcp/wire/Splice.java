package dev.xokepoint.mcp.wire;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.io.JsonStringEncoder;

/// Joins pieces of JSON into a message, copying each once.
public final class Splice {
    private static final String EVENT_START = "event: message\ndata: ";
    private static final CharMatcher SURROGATES = CharMatcher.inRange(Character.MIN_SURROGATE, Character.MAX_SURROGATE);

    private final List<Value> pieces = new ArrayList<>(16);
    private int length;

    public static Splice array(List<Splice> elements) {
        var array = new Splice().raw("[");
        for (Splice element : elements) {
            (array.length > 1 ? array.raw(",") : array).add(element);
        }
        return array.raw("]");
    }

    /// Only for JSON that we wrote: anything from outside goes through [#text] or is a [Value].
    public Splice raw(String json) {
        return add(Value.of(json));
    }

    /// Adds a JSON string.
    public Splice text(String text) {
        var quoted = new StringBuilder(text.length() + 2).append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        String json = quoted.append('"').toString();
        return raw(SURROGATES.matchesAnyOf(json) ? escapeLoneSurrogates(json) : json);
    }

    /// UTF-8 has no form for them, so they would turn into question marks.
    private static String escapeLoneSurrogates(String json) {
        return json.codePoints()
                .mapToObj(c -> isLoneSurrogate(c) ? "\\u" + Integer.toHexString(c) : Character.toString(c))
                .collect(joining());
    }

    private static boolean isLoneSurrogate(int codePoint) {
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    }

    /// Adds JSON that was checked before.
    public Splice add(byte[] json) {
        return add(new Value(json, 0, json.length, null));
    }

    public Splice add(Value value) {
        pieces.add(value);
        length += value.length();
        return this;
    }

    public Splice add(Splice other) {
        other.pieces.forEach(this::add);
        return this;
    }

    /// Adds `{…}` with the members of `object` that are not `dropped`, then `more`, which is members too.
    public Splice object(Value object, List<String> dropped, Splice more) {
        String separator = "";
        raw("{");
        for (var member : object.members().entrySet()) {
            if (!dropped.contains(member.getKey())) {
                raw(separator).text(member.getKey()).raw(":").add(member.getValue());
                separator = ",";
            }
        }
        return raw(more.length == 0 ? "" : separator).add(more).raw("}");
    }

    public boolean isEmpty() {
        return length == 0;
    }

    public int length() {
        return length;
    }

    /// The pieces where they lie, with no copy. It is not pooled, so it cannot leak.
    public ByteBuf toBuffer() {
        return Unpooled.wrappedBuffer(pieces.stream()
                .map(piece -> Unpooled.wrappedBuffer(piece.bytes, piece.from, piece.length()))
                .toArray(ByteBuf[]::new));
    }

    public byte[] toBytes() {
        byte[] joined = new byte[length];
        int at = 0;
        for (Value piece : pieces) {
            System.arraycopy(piece.bytes, piece.from, joined, at, piece.length());
            at += piece.length();
        }
        return joined;
    }

    /// The message as one server-sent event. In JSON a line break is only white space; here it would end the data.
    public byte[] toEvent() {
        byte[] event = new Splice().raw(EVENT_START).add(this).raw("\n\n").toBytes();
        for (int i = EVENT_START.length(); i < event.length - 2; i++) {
            if (event[i] == '\n' || event[i] == '\r') {
                event[i] = ' ';
            }
        }
        return event;
    }
}
