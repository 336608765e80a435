package dev.xokepoint.mcp.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// Finds where a string or a line ends, eight bytes at a time, since a large result is mostly one string. A long run
/// goes a block at a time: a loop with no exit is one that the JIT turns into vector instructions.
final class Search {
    static final int BLOCK = 1024;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;

    private Search() {}

    /// The first quote, backslash or control character, else `end`.
    static int special(byte[] bytes, int from, int end) {
        int near = from + Math.min(end - from, BLOCK);
        int at = nearSpecial(bytes, from, near);
        return at < near || at == end ? at : farSpecial(bytes, at, end);
    }

    private static int farSpecial(byte[] bytes, int from, int end) {
        int at = from;
        while (end - at >= BLOCK && isPlain(bytes, at)) {
            at += BLOCK;
        }
        return nearSpecial(bytes, at, end);
    }

    private static int nearSpecial(byte[] bytes, int from, int end) {
        int i = from;
        for (; i < end - 7; i += 8) {
            long found = specials((long) WORDS.get(bytes, i));
            if (found != 0) {
                return i + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        while (i < end && bytes[i] != '"' && bytes[i] != '\\' && (bytes[i] & 0xff) >= ' ') {
            i++;
        }
        return i;
    }

    private static boolean isPlain(byte[] bytes, int from) {
        long found = 0;
        for (int i = from; i < from + BLOCK; i += 8) {
            found |= specials((long) WORDS.get(bytes, i));
        }
        return found == 0;
    }

    /// The length of the leading blocks that cannot hold a line end.
    static int blocksOfLine(ByteBuffer bytes) {
        ByteBuffer words = bytes.slice().order(ByteOrder.nativeOrder());
        int at = 0;
        while (words.limit() - at >= BLOCK && isWithinLine(words, at)) {
            at += BLOCK;
        }
        return at;
    }

    private static boolean isWithinLine(ByteBuffer words, int from) {
        long found = 0;
        for (int i = from; i < from + BLOCK; i += 8) {
            found |= bytesBelow(words.getLong(i), '\r' + 1);
        }
        return found == 0;
    }

    /// Flipping one bit swaps the quote with the space, so one test finds it and the control characters.
    private static long specials(long word) {
        return bytesBelow(word ^ (2 * ONES), ' ' + 1) | bytesBelow(word ^ ('\\' * ONES), 1);
    }

    /// The lowest bit set is in the first byte that is below `bound`.
    private static long bytesBelow(long word, int bound) {
        return (word - bound * ONES) & ~word & (ONES << 7);
    }
}
