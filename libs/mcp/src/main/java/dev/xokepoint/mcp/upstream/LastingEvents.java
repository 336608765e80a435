package dev.xokepoint.mcp.upstream;

import dev.xokepoint.mcp.wire.MessageBuffer;
import dev.xokepoint.mcp.wire.SseParser;
import io.netty.buffer.ByteBuf;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Reads a stream that must outlast an event past the limit: the rest of that event is thrown away.
final class LastingEvents {
    private final Supplier<SseParser> parsers;
    private final Runnable onTooLarge;

    /// Null while an event is being thrown away.
    private @Nullable SseParser parser;

    private byte previous;

    LastingEvents(int limit, MessageBuffer.Sink messages, MessageBuffer.Sink endpoints, Runnable onTooLarge) {
        parsers = () -> new SseParser(limit, messages, endpoints);
        this.onTooLarge = onTooLarge;
        parser = parsers.get();
    }

    void feed(ByteBuf in) {
        while (in.isReadable()) {
            if (parser == null) {
                skip(in);
            } else if (!parser.feed(in)) {
                parser = null;
                previous = 0;
                onTooLarge.run();
            }
        }
    }

    private void skip(ByteBuf in) {
        int blankLine = in.forEachByte(next -> {
            boolean blank = previous == '\n' ? next == '\n' || next == '\r' : previous == '\r' && next == '\r';
            previous = next;
            return !blank;
        });
        in.readerIndex(blankLine < 0 ? in.writerIndex() : blankLine + 1);
        if (blankLine >= 0) {
            parser = parsers.get();
        }
    }
}
