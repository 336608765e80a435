package dev.xokepoint.cli.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.io.ByteStreams;
import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Settings;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/// Reads what a [BackupWriter] wrote. It checks the whole file before it believes any of it.
final class BackupReader implements AutoCloseable {
    private static final Pattern FIRST_LINE = Pattern.compile(BackupWriter.MAGIC + "([0-9]{1,9})\r?\n");
    private static final Pattern LAST_LINE = Pattern.compile("\n[0-9a-f]{64}( [0-9a-f]{64}){3}\n");
    private static final int LAST_LINE_BYTES = 1 + 4 * 65;

    private final FileChannel file;
    private final Manifest manifest;
    private final DataInputStream pieces;

    private BackupReader(FileChannel file, long length) throws IOException {
        this.file = file;
        var content = new BufferedInputStream(from(file, 0, length), BackupWriter.BUFFER_BYTES);
        line(content);
        manifest = Json.TRUSTED.mapper().readValue(line(content), Manifest.class);
        pieces = new DataInputStream(new BufferedInputStream(new GZIPInputStream(content, BackupWriter.BUFFER_BYTES)));
    }

    static BackupReader open(Path path, Keys keys) throws IOException {
        var file = FileChannel.open(path);
        try {
            requireFormat(path, file);
            long length = Math.max(0, file.size() - LAST_LINE_BYTES);
            requireWhole(path, file, length, keys);
            return new BackupReader(file, length);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private static void requireFormat(Path path, FileChannel file) throws IOException {
        var first = FIRST_LINE.matcher(text(file, 0));
        if (!first.lookingAt()) {
            throw new CommandException(path + " is not a backup of Xokepoint.");
        }
        if (Integer.parseInt(first.group(1)) > BackupWriter.FORMAT) {
            throw new CommandException(path + " is from a newer release of Xokepoint: it has format " + first.group(1)
                    + ", and this release knows up to " + BackupWriter.FORMAT + ". Use that release, or a later one.");
        }
    }

    private static void requireWhole(Path path, FileChannel file, long length, Keys keys) throws IOException {
        String last = text(file, length);
        if (!LAST_LINE.matcher(last).matches()) {
            throw new CommandException(path + " is cut short or altered: it does not end with its checksum.");
        }
        List<String> stored = Splitter.on(' ').splitToList(last.strip());
        var content = new HashingInputStream(Hashing.sha256(), from(file, 0, length));
        content.transferTo(OutputStream.nullOutputStream());
        if (!content.hash().toString().equals(stored.getFirst())) {
            throw new CommandException(path + " is damaged or altered: its checksum does not match.");
        }
        List<String> seals = keys.seals(stored.getFirst());
        List<String> unfit = IntStream.range(0, seals.size())
                .filter(i -> !seals.get(i).equals(stored.get(i + 1)))
                .mapToObj(i -> Settings.PREFIX + Keys.NAMES.get(i))
                .toList();
        if (!unfit.isEmpty()) {
            throw new CommandException(path + " was not sealed with this " + String.join(", ", unfit)
                    + ": the keys are another installation's, or they or the backup were altered.");
        }
    }

    Manifest manifest() {
        return manifest;
    }

    /// Empty at the end of each table.
    byte[] nextPiece() throws IOException {
        byte[] piece = new byte[pieces.readInt()];
        pieces.readFully(piece);
        return piece;
    }

    private static String text(FileChannel file, long position) throws IOException {
        return new String(from(file, position, LAST_LINE_BYTES).readAllBytes(), ISO_8859_1);
    }

    private static InputStream from(FileChannel file, long position, long length) throws IOException {
        return ByteStreams.limit(Channels.newInputStream(file.position(position)), length);
    }

    private static byte[] line(InputStream in) throws IOException {
        var line = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
            line.write(next);
        }
        return line.toByteArray();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
