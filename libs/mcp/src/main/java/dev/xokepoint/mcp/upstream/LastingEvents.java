package dev.xokepoint.mcp.upstream;

import dev.xokepoint.mcp.wire.MessageBuffer;
import dev.xokepoint.mcp.wire.SseParser;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/// Reads a stream that must outlast an event past the limit: the rest of that event is thrown away.
final class LastingEvents {
    private final int limit;
    private final MessageBuffer.Sink events;
    private final Runnable onTooLarge;

    /// Null while an event is being thrown away.
    private @Nullable SseParser parser;

    private byte previous;

    LastingEvents(int limit, MessageBuffer.Sink events, Runnable onTooLarge) {
        this.limit = limit;
        this.events = events;
        this.onTooLarge = onTooLarge;
        parser = new SseParser(limit, events);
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
            parser = new SseParser(limit, events);
        }
    }
}
