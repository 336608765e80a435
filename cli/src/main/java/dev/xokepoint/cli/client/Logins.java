package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.cli.terminal.Invocation;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/// The token that `login` got for one admin API, in a file that only its owner can read.
record Logins(Path file) {
    static Logins of(Invocation invocation, String url) {
        return new Logins(invocation.stateFolder().resolve("logins").resolve(Credentials.digest(url)));
    }

    Optional<String> token() {
        try {
            return Optional.of(Files.readString(file).strip());
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void save(String token) {
        try {
            // A temporary file is its owner's alone from the start.
            Path fresh = Files.createTempFile(Files.createDirectories(file.getParent()), "new", "");
            Files.move(Files.writeString(fresh, token), file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /// False if there was none.
    boolean forget() {
        try {
            return Files.deleteIfExists(file);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private CommandException failure(IOException e) {
        return new CommandException("Cannot use " + file + ": " + Words.of(e) + ".", e);
    }
}
