package dev.xokepoint.mcp.wire;

import com.google.common.primitives.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;

/// Gathers one message from the reads that carry it, up to a limit. One of unknown length is kept in pieces and
/// joined once, which copies half as much as an array that doubles.
public final class MessageBuffer {
    private static final byte[] EMPTY = {};
    private static final int PIECE_BYTES = 64 << 10;

    /// Takes over the first `length` of `bytes`.
    public interface Sink {
        void accept(byte[] bytes, int length);
    }

    private final int limit;
    private final List<byte[]> full = new ArrayList<>(0);
    private byte[] last = EMPTY;
    private int used;
    private int length;

    public MessageBuffer(int limit) {
        this.limit = limit;
    }

    /// Makes room, before the first byte, for a message of this length. False if it is past the limit.
    public boolean reserve(long expected) {
        if (expected > limit) {
            return false;
        }
        last = expected > 0 ? new byte[(int) expected] : EMPTY;
        return true;
    }

    /// Reads `count` bytes from `in`. False, with nothing read, if they would pass the limit.
    public boolean append(ByteBuf in, int count) {
        if (count > limit - length) {
            return false;
        }
        int rest = count - fill(in, count);
        if (rest > 0) {
            if (used > 0) {
                full.add(last);
            }
            last = new byte[Math.max(rest, Math.min(length, PIECE_BYTES))];
            used = 0;
            fill(in, rest);
        }
        return true;
    }

    private int fill(ByteBuf in, int most) {
        int count = Math.min(most, last.length - used);
        in.readBytes(last, used, count);
        used += count;
        length += count;
        return count;
    }

    boolean appendNewline() {
        return append(Unpooled.wrappedBuffer(new byte[] {'\n'}), 1);
    }

    public boolean isEmpty() {
        return length == 0;
    }

    /// Hands the message over, unless it is empty, and starts the next.
    public void drainTo(Sink sink) {
        byte[] message = last;
        int count = length;
        if (!full.isEmpty()) {
            full.add(last);
            message = Bytes.concat(full.toArray(byte[][]::new));
            full.clear();
        }
        last = EMPTY;
        used = 0;
        length = 0;
        if (count > 0) {
            sink.accept(message, count);
        }
    }
}
