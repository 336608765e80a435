package dev.xokepoint.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.kit.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "secret",
        description = "Keep a credential for a server, a store or a fact.",
        subcommands = {SecretCommands.Set.class, SecretCommands.Remove.class})
public final class SecretCommands {
    private static final int MAX_READ = 1 << 16;

    /// The value is never an argument, which other users and the shell's history would see.
    @Command(name = "set", description = "Store a secret, read from standard input. It is never shown again.")
    static final class Set extends ClientCommand {
        @Parameters(index = "0", paramLabel = "NAME", description = "What `auth` calls it in the configuration.")
        String name = "";

        @Option(
                names = {"-f", "--file"},
                paramLabel = "FILE",
                description = "Read it from a file instead.")
        @Nullable
        Path file;

        /// Taken only to be refused without being printed.
        @Parameters(index = "1..*", hidden = true)
        List<String> misplaced = new ArrayList<>();

        @Override
        public void run() {
            if (!misplaced.isEmpty()) {
                throw new CommandException("Nothing was stored: other users and the shell's history see arguments."
                        + " Give the value at the prompt, on standard input or with --file.");
            }
            String value = read().replaceFirst("^\uFEFF", "").strip();
            showChange(api().post("secrets", AdminApi.body().put("name", name).put("value", value)));
        }

        private String read() {
            var console = invocation().console();
            if (file == null && console.isPresent()) {
                return new String(Objects.requireNonNullElse(console.get().readPassword("Value: "), new char[0]));
            }
            try (InputStream input = file == null ? System.in : Files.newInputStream(file)) {
                return new String(input.readNBytes(MAX_READ), UTF_8);
            } catch (IOException e) {
                throw new CommandException("Cannot read the secret: " + Words.of(e) + ".");
            }
        }
    }

    @Command(name = "remove", description = "Remove a secret that nothing uses.")
    static final class Remove extends ClientCommand {
        @Parameters(paramLabel = "NAME", description = "The secret's name.")
        String name = "";

        @Override
        public void run() {
            showChange(api().post("secrets/remove", AdminApi.body().put("name", name)));
        }
    }
}
