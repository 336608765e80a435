package dev.xokepoint.audit.chain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import dev.xokepoint.proto.audit.v1.Checkpoint;
import java.nio.ByteBuffer;
import java.util.List;

/// Signs links and checkpoints with HMAC-SHA-256, under a key that is not in the database. So whoever can write
/// to the database can break a chain, and cannot mend one. What is signed, and how, is a stored format.
public final class Seals {
    private final HashFunction hmac;

    public Seals(String key) {
        hmac = Hashing.hmacSha256(key.getBytes(UTF_8));
    }

    public ByteString of(Link link) {
        return seal(
                begin('L', link.writer().toString(), link.number(), link.timeMicros()),
                List.of(link.previous(), link.keys(), link.entries(), link.marks()));
    }

    public Checkpoint sign(Checkpoint.Builder checkpoint) {
        Hasher head = begin(
                checkpoint.getPruned() ? 'P' : 'C',
                checkpoint.getWriter(),
                checkpoint.getNumber(),
                checkpoint.getTimeMicros());
        return checkpoint
                .setSignature(seal(head, List.of(checkpoint.getSeal())))
                .build();
    }

    public boolean signed(Checkpoint checkpoint) {
        return sign(checkpoint.toBuilder()).equals(checkpoint);
    }

    /// A commit's keys, as they are signed.
    public static ByteString keys(long[] keys) {
        ByteBuffer bytes = ByteBuffer.allocate(keys.length * Long.BYTES);
        bytes.asLongBuffer().put(keys);
        return ByteString.copyFrom(bytes);
    }

    private Hasher begin(char kind, String writer, long number, long timeMicros) {
        return hmac.newHasher()
                .putChar(kind)
                .putInt(writer.length())
                .putUnencodedChars(writer)
                .putLong(number)
                .putLong(timeMicros);
    }

    private static ByteString seal(Hasher hasher, List<ByteString> parts) {
        parts.forEach(part -> hasher.putInt(part.size()).putBytes(part.toByteArray()));
        return ByteString.copyFrom(hasher.hash().asBytes());
    }
}
