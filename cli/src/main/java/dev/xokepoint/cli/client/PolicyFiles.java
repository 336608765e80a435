package dev.xokepoint.cli.client;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.kit.Settings;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/// The files that `plan` and `apply` send.
public final class PolicyFiles {
    @Option(
            names = {"-f", "--file"},
            required = true,
            paramLabel = "FILE",
            description = "The configuration, in YAML or JSON; - reads standard input.")
    String file = "";

    @Option(
            names = "--lock",
            paramLabel = "FILE",
            description = "Approve exactly the tool definitions in this lock file.")
    @Nullable
    String lock;

    ObjectNode request(Invocation invocation) {
        if (file.equals("-") && file.equals(lock)) {
            throw new CommandException("Only one of the two files can come from standard input.");
        }
        ObjectNode request = AdminApi.body().put("configuration", read(file, invocation));
        return lock == null ? request : request.put("lock", read(lock, invocation));
    }

    public static String read(String file, Invocation invocation) {
        int limit = new Settings(invocation.environment()).positive("MAX_CONFIG_BYTES", 64 << 20);
        try (InputStream in = file.equals("-") ? System.in : new FileInputStream(file)) {
            byte[] bytes = in.readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw new CommandException(file + " is larger than XOKEPOINT_MAX_CONFIG_BYTES, " + limit + " bytes.");
            }
            // Windows tools save UTF-16 with a byte order mark, and UTF-8 never holds those bytes.
            boolean utf16 = bytes.length > 1 && Byte.toUnsignedInt(bytes[0]) >= 0xFE;
            return (utf16 ? UTF_16 : UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new CommandException(file + " is not UTF-8 text: save it as UTF-8.", e);
        } catch (IOException e) {
            throw new CommandException("Cannot read " + e.getMessage() + ".", e);
        }
    }
}
