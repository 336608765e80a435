package dev.xokepoint.mcp.wire;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/// Gathers one message from the reads that carry it, up to a limit.
public final class MessageBuffer {
    private static final byte[] EMPTY = {};

    /// Takes over the first `length` of `bytes`.
    public interface Sink {
        void accept(byte[] bytes, int length);
    }

    private final int limit;
    private byte[] bytes = EMPTY;
    private int length;

    public MessageBuffer(int limit) {
        this.limit = limit;
    }

    /// Makes room for `more` bytes. False if they would pass the limit.
    public boolean reserve(long more) {
        if (more > limit - length) {
            return false;
        }
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(limit, Math.max(length + more, 2L * bytes.length)));
        }
        return true;
    }

    /// Reads `count` bytes from `in`. False, with nothing read, if they would pass the limit.
    public boolean append(ByteBuf in, int count) {
        if (!reserve(count)) {
            return false;
        }
        in.readBytes(bytes, length, count);
        length += count;
        return true;
    }

    boolean appendNewline() {
        if (!reserve(1)) {
            return false;
        }
        bytes[length++] = '\n';
        return true;
    }

    public boolean isEmpty() {
        return length == 0;
    }

    /// Hands the message over, unless it is empty, and starts the next.
    public void drainTo(Sink sink) {
        byte[] message = bytes;
        int count = length;
        bytes = EMPTY;
        length = 0;
        if (count > 0) {
            sink.accept(message, count);
        }
    }
}
