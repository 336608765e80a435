package dev.xokepoint.mcp.wire;

import io.netty.buffer.ByteBuf;

/// Reads server-sent events, however the stream is cut into reads. It keeps only an event's data, so
/// comments and other fields cost no memory. An event with no data is skipped.
public final class SseParser {
    private static final String DATA = "data";
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private enum State {
        STREAM_START,
        FIELD_NAME,
        BEFORE_DATA,
        IN_DATA,
        IN_OTHER_FIELD
    }

    private final MessageBuffer data;
    private final MessageBuffer.Sink events;
    private State state = State.STREAM_START;
    private int matched;
    private boolean afterCr;

    public SseParser(int maxEventBytes, MessageBuffer.Sink events) {
        data = new MessageBuffer(maxEventBytes);
        this.events = events;
    }

    /// False once an event is past the limit, after which the stream is unusable.
    public boolean feed(ByteBuf in) {
        while (in.isReadable()) {
            int next = in.getUnsignedByte(in.readerIndex());
            boolean restOfCrLf = afterCr && next == '\n';
            afterCr = next == '\r';
            if (next == '\r' || next == '\n') {
                in.skipBytes(1);
                if (!restOfCrLf) {
                    endLine();
                }
            } else if (!read(in, next)) {
                return false;
            }
        }
        return true;
    }

    private boolean read(ByteBuf in, int next) {
        switch (state) {
            case STREAM_START -> {
                if (matched < BYTE_ORDER_MARK.length() && next == BYTE_ORDER_MARK.charAt(matched)) {
                    in.skipBytes(1);
                    matched++;
                } else if (matched > 0 && matched < BYTE_ORDER_MARK.length()) {
                    state = State.IN_OTHER_FIELD;
                } else {
                    startLine();
                }
            }
            case FIELD_NAME -> {
                in.skipBytes(1);
                if (matched == DATA.length() && next == ':') {
                    state = State.BEFORE_DATA;
                    return data.isEmpty() || data.appendNewline();
                } else if (matched < DATA.length() && next == DATA.charAt(matched)) {
                    matched++;
                } else {
                    state = State.IN_OTHER_FIELD;
                }
            }
            case BEFORE_DATA -> {
                in.skipBytes(next == ' ' ? 1 : 0);
                state = State.IN_DATA;
            }
            case IN_DATA -> {
                return data.append(in, restOfLine(in));
            }
            case IN_OTHER_FIELD -> in.skipBytes(restOfLine(in));
        }
        return true;
    }

    /// Searches a window at a time, or a stream with only one kind of line end would take quadratic time.
    private static int restOfLine(ByteBuf in) {
        int window = Math.min(in.readableBytes(), 16_384);
        int lf = in.bytesBefore(window, (byte) '\n');
        int line = lf < 0 ? window : lf;
        int cr = in.bytesBefore(line, (byte) '\r');
        return cr < 0 ? line : cr;
    }

    private void endLine() {
        boolean blank = state == State.FIELD_NAME && matched == 0;
        startLine();
        if (blank) {
            data.drainTo(events);
        }
    }

    private void startLine() {
        state = State.FIELD_NAME;
        matched = 0;
    }
}
