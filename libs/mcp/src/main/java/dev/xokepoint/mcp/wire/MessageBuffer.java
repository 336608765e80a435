package dev.xokepoint.mcp.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/// Gathers one message from the reads that carry it, up to a limit. One of unknown length is kept in pieces and
/// joined once, which copies half as much as an array that doubles.
public final class MessageBuffer {
    private static final byte[] EMPTY = {};
    private static final int PIECE_BYTES = 64 << 10;

    /// Pieces are used again, which spares clearing and collecting them. None is ever handed over.
    private static final ThreadLocal<Queue<byte[]>> SPARE = ThreadLocal.withInitial(() -> new ArrayBlockingQueue<>(64));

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
        for (int rest = count - fill(in, count); rest > 0; rest -= fill(in, rest)) {
            if (used > 0) {
                full.add(last);
            }
            // A first piece fits exactly, since most messages come in one read.
            last = length == 0 || length + rest < PIECE_BYTES ? new byte[Math.max(rest, length)] : spare();
            used = 0;
        }
        return true;
    }

    private static byte[] spare() {
        return Objects.requireNonNullElseGet(SPARE.get().poll(), () -> new byte[PIECE_BYTES]);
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
        byte[] message = full.isEmpty() ? last : joined();
        int count = length;
        last = EMPTY;
        used = 0;
        length = 0;
        if (count > 0) {
            sink.accept(message, count);
        }
    }

    private byte[] joined() {
        full.add(last);
        ByteBuffer message = ByteBuffer.allocate(length);
        for (byte[] piece : full) {
            message.put(piece, 0, Math.min(piece.length, message.remaining()));
            if (piece.length == PIECE_BYTES) {
                SPARE.get().offer(piece);
            }
        }
        full.clear();
        return message.array();
    }
}
