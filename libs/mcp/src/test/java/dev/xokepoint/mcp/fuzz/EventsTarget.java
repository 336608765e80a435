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
import java.util.stream.Stream;

/// A server's event stream gives the events that the HTML standard finds in it, however it is cut.
public final class EventsTarget {
    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final int SMALL_LIMIT = 16;

    private record Reading(List<String> events, boolean withinLimit) {}

    private record Event(String type, String data) {}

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
                messages(allEvents(stream).stream()
                        .takeWhile(event -> event.data().length() <= SMALL_LIMIT)),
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

    static List<String> standardEvents(byte[] stream) {
        return messages(allEvents(stream).stream());
    }

    private static List<String> messages(Stream<Event> events) {
        return events.filter(event -> event.type().isEmpty() || event.type().equals("message"))
                .map(Event::data)
                .toList();
    }

    /// Like the parser, it leaves out line breaks that JSON takes for white space: those before an event's
    /// first byte, and that of a `data` line without a colon.
    private static List<Event> allEvents(byte[] stream) {
        String text = new String(stream, ISO_8859_1);
        String[] lines = LINE_END.split(text.substring(text.startsWith(BYTE_ORDER_MARK) ? 3 : 0), -1);
        var events = new ArrayList<Event>();
        String type = "";
        String data = "";
        for (String line : Arrays.copyOf(lines, lines.length - 1)) {
            if (line.startsWith("data:")) {
                data += (data.isEmpty() ? "" : "\n") + line.substring(line.startsWith("data: ") ? 6 : 5);
            } else if (line.equals("event") || line.startsWith("event:")) {
                type = line.substring(Math.min(line.length(), line.startsWith("event: ") ? 7 : 6));
            } else if (line.isEmpty()) {
                if (!data.isEmpty()) {
                    events.add(new Event(type, data));
                }
                type = "";
                data = "";
            }
        }
        return events;
    }
}
