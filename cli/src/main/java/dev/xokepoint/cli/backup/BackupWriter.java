package dev.xokepoint.cli.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import dev.xokepoint.json.Json;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/// Writes a backup, which is a stored format:
///
/// 1. The line `xokepoint backup 1`, and a line with the [Manifest].
/// 2. One gzip stream with each table of the manifest in turn, as PostgreSQL's binary COPY gives it. That is cut
///    into pieces, each after its length in four bytes. An empty piece ends the table.
/// 3. A line break, and a last line with the SHA-256 of 1 and 2 and its [seals][Keys#seals], in hex.
final class BackupWriter {
    static final String MAGIC = "xokepoint backup ";
    static final int FORMAT = 1;
    static final int BUFFER_BYTES = 64 << 10;

    private final OutputStream file;
    private final HashingOutputStream checked;
    private final Keys keys;

    BackupWriter(OutputStream file, Keys keys) {
        this.file = file;
        this.keys = keys;
        checked = new HashingOutputStream(Hashing.sha256(), file);
    }

    Tables begin(Manifest manifest) throws IOException {
        String json = Json.TRUSTED.mapper().writeValueAsString(manifest);
        checked.write((MAGIC + FORMAT + "\n" + json + "\n").getBytes(UTF_8));
        return new Tables();
    }

    final class Tables extends GZIPOutputStream {
        private final DataOutputStream pieces = new DataOutputStream(new BufferedOutputStream(this, BUFFER_BYTES));

        private Tables() throws IOException {
            super(checked, BUFFER_BYTES);
            // Much of a record is random, so more effort gains little.
            def.setLevel(Deflater.BEST_SPEED);
        }

        void add(byte[] piece) throws IOException {
            pieces.writeInt(piece.length);
            pieces.write(piece);
        }

        void endTable() throws IOException {
            pieces.writeInt(0);
        }

        void seal() throws IOException {
            pieces.flush();
            finish();
            String checksum = checked.hash().toString();
            file.write(("\n" + checksum + " " + String.join(" ", keys.seals(checksum)) + "\n").getBytes(UTF_8));
        }
    }
}
