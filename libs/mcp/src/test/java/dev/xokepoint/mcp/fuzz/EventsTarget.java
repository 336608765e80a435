package dev.xokepoint.mcp.fuzz;

import static dev.xokepoint.mcp.fuzz.Reference.same;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xokepoint.mcp.wire.SseParser;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;

/// A server's event stream gives the events that the HTML standard finds in it, however it is cut.
public final class EventsTarget {
    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final int SMALL_LIMIT = 16;

    private record Reading(List<String> events, boolean withinLimit) {}

    private EventsTarget() {}

    public static void fuzzerTestOneInput(byte[] stream) {
        var random = new Random(Arrays.hashCode(stream));
        var expected = new Reading(standardEvents(stream), true);
        same("In one read", expected, read(stream, Integer.MAX_VALUE, () -> stream.length));
        same("Byte by byte", expected, read(stream, Integer.MAX_VALUE, () -> 1));
        same("In random reads", expected, read(stream, Integer.MAX_VALUE, () -> random.nextInt(12)));

        Reading limited = read(stream, SMALL_LIMIT, () -> stream.length);
        same("Under a limit, in random reads", limited, read(stream, SMALL_LIMIT, () -> random.nextInt(12)));
        same(
                "Up to the first that is too large",
                expected.events().stream()
                        .takeWhile(data -> data.length() <= SMALL_LIMIT)
                        .toList(),
                limited.events());
    }

    private static Reading read(byte[] stream, int limit, IntSupplier sizes) {
        var events = new ArrayList<String>();
        var parser = new SseParser(limit, (bytes, length) -> events.add(new String(bytes, 0, length, ISO_8859_1)));
        boolean withinLimit = true;
        for (int at = 0; withinLimit && at < stream.length; ) {
            int size = Math.min(sizes.getAsInt(), stream.length - at);
            withinLimit = parser.feed(Unpooled.wrappedBuffer(stream, at, size));
            at += size;
        }
        return new Reading(events, withinLimit);
    }

    /// Like the parser, it leaves out line breaks that JSON takes for white space: those before an event's
    /// first byte, and that of a `data` line without a colon.
    static List<String> standardEvents(byte[] stream) {
        String text = new String(stream, ISO_8859_1);
        String[] lines = LINE_END.split(text.substring(text.startsWith(BYTE_ORDER_MARK) ? 3 : 0), -1);
        var events = new ArrayList<String>();
        String data = "";
        for (String line : Arrays.copyOf(lines, lines.length - 1)) {
            if (line.startsWith("data:")) {
                data += (data.isEmpty() ? "" : "\n") + line.substring(line.startsWith("data: ") ? 6 : 5);
            } else if (line.isEmpty() && !data.isEmpty()) {
                events.add(data);
                data = "";
            }
        }
        return events;
    }
}
