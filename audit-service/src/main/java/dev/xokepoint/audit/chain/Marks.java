package dev.xokepoint.audit.chain;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import dev.xokepoint.records.ReferenceCode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/// Each entry's code and checksum. A seal proves that a commit changed; marks tell which of its records did.
public final class Marks {
    private static final int BYTES = Long.BYTES + Integer.BYTES;

    record Mark(ReferenceCode code, int checksum) {}

    private Marks() {}

    public static ByteString of(ByteString entries) {
        List<Mark> marks = computed(entries);
        ByteBuffer bytes = ByteBuffer.allocate(marks.size() * BYTES);
        marks.forEach(mark -> bytes.putLong(mark.code().bits()).putInt(mark.checksum()));
        return ByteString.copyFrom(bytes.flip());
    }

    static List<Mark> stored(ByteString marks) {
        List<Mark> stored = new ArrayList<>();
        for (ByteBuffer bytes = marks.asReadOnlyByteBuffer(); bytes.remaining() >= BYTES; ) {
            stored.add(new Mark(new ReferenceCode(bytes.getLong()), bytes.getInt()));
        }
        return stored;
    }

    /// Every kind of entry begins with its code. It stops at the first that cannot be read.
    static List<Mark> computed(ByteString entries) {
        List<Mark> marks = new ArrayList<>();
        try {
            for (CodedInputStream all = entries.newCodedInput(); !all.isAtEnd(); ) {
                var checksum = new CRC32C();
                checksum.update(all.readTag());
                byte[] entry = all.readByteArray();
                checksum.update(entry);
                var fields = CodedInputStream.newInstance(entry);
                fields.readTag();
                ReferenceCode.parse(fields.readString())
                        .ifPresent(code -> marks.add(new Mark(code, (int) checksum.getValue())));
            }
            return marks;
        } catch (IOException damaged) {
            return marks;
        }
    }
}
