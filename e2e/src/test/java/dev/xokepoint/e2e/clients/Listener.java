package dev.xokepoint.e2e.clients;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/// A program that listens on a free loopback port, and prints `port N`.
public record Listener(Process process, Path log) implements AutoCloseable {
    public static Listener start(ProcessBuilder command) throws IOException {
        Path log = Files.createTempFile("xokepoint-peer-", ".log");
        Process process =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        return new Listener(process, log);
    }

    /// Whatever address the script asks for, it gets loopback.
    public static Listener node(String... script) throws IOException {
        ProcessBuilder command = Toolchain.NODE.command("node", "--import", "./target/loopback.js");
        command.command().addAll(List.of(script));
        return start(command);
    }

    /// Waits until it listens.
    public String origin() throws IOException {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !process.isAlive() || !printed("port ").isEmpty());
        if (!process.isAlive()) {
            throw new IllegalStateException("The program ended:\n" + Files.readString(log));
        }
        return "http://127.0.0.1:" + printed("port ").getFirst();
    }

    /// The rest of each line so far that starts with `prefix`.
    List<String> printed(String prefix) throws IOException {
        return Files.readAllLines(log).stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly();
        Files.delete(log);
    }
}
