package dev.xokepoint.mcp.wire;

import io.netty.buffer.ByteBuf;

/// Reads server-sent events, however the stream is cut into reads. It keeps only an event's data and type,
/// so comments and other fields cost no memory. An event with no data, or of a type that MCP lacks, is skipped.
public final class SseParser {
    private static final String DATA = "data";
    private static final String EVENT = "event";
    private static final String ENDPOINT = "endpoint";
    private static final MessageBuffer.Sink IGNORED = (_, _) -> {};
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private enum State {
        STREAM_START,
        FIELD_NAME,
        BEFORE_DATA,
        IN_DATA,
        BEFORE_TYPE,
        IN_TYPE,
        IN_OTHER_FIELD
    }

    private final MessageBuffer data;
    private final MessageBuffer.Sink messages;
    private final MessageBuffer.Sink endpoints;

    /// Cut off once it is longer than any known type.
    private final StringBuilder type = new StringBuilder();

    private String field = DATA;
    private State state = State.STREAM_START;
    private int matched;
    private boolean afterCr;

    public SseParser(int maxEventBytes, MessageBuffer.Sink messages) {
        this(maxEventBytes, messages, IGNORED);
    }

    /// For HTTP+SSE, whose `endpoint` event says where to post.
    public SseParser(int maxEventBytes, MessageBuffer.Sink messages, MessageBuffer.Sink endpoints) {
        data = new MessageBuffer(maxEventBytes);
        this.messages = messages;
        this.endpoints = endpoints;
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
                if (matched == 0) {
                    field = next == 'e' ? EVENT : DATA;
                }
                if (next == ':' && isField(DATA)) {
                    state = State.BEFORE_DATA;
                    return data.isEmpty() || data.appendNewline();
                } else if (next == ':' && isField(EVENT)) {
                    state = State.BEFORE_TYPE;
                    type.setLength(0);
                } else if (matched < field.length() && next == field.charAt(matched)) {
                    matched++;
                } else {
                    state = State.IN_OTHER_FIELD;
                }
            }
            case BEFORE_DATA, BEFORE_TYPE -> {
                in.skipBytes(next == ' ' ? 1 : 0);
                state = state == State.BEFORE_DATA ? State.IN_DATA : State.IN_TYPE;
            }
            case IN_TYPE -> {
                type.append((char) in.readUnsignedByte());
                if (type.length() > ENDPOINT.length()) {
                    state = State.IN_OTHER_FIELD;
                }
            }
            case IN_DATA -> {
                return data.append(in, restOfLine(in));
            }
            case IN_OTHER_FIELD -> in.skipBytes(restOfLine(in));
        }
        return true;
    }

    private boolean isField(String name) {
        return state == State.FIELD_NAME && matched == name.length() && field.equals(name);
    }

    /// Searches a window at a time, or a stream with only one kind of line end would take quadratic time.
    private static int restOfLine(ByteBuf in) {
        int blocks = in.readableBytes() < Search.BLOCK ? 0 : Search.blocksOfLine(in.nioBuffer());
        if (blocks > 0) {
            return blocks;
        }
        int window = Math.min(in.readableBytes(), Search.BLOCK);
        int lf = in.bytesBefore(window, (byte) '\n');
        int line = lf < 0 ? window : lf;
        int cr = in.bytesBefore(line, (byte) '\r');
        return cr < 0 ? line : cr;
    }

    private void endLine() {
        boolean blank = state == State.FIELD_NAME && matched == 0;
        if (blank) {
            data.drainTo(sinkOfType());
        }
        if (blank || isField(EVENT)) {
            type.setLength(0);
        }
        startLine();
    }

    private MessageBuffer.Sink sinkOfType() {
        if (type.isEmpty() || "message".contentEquals(type)) {
            return messages;
        }
        return ENDPOINT.contentEquals(type) ? endpoints : IGNORED;
    }

    private void startLine() {
        state = State.FIELD_NAME;
        matched = 0;
    }
}
