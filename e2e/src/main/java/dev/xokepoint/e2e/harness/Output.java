package dev.xokepoint.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/// What a command left when it ended.
public record Output(int exitCode, String stdout, String stderr) {
    /// Runs a process that should end by itself, with nothing on its standard input.
    public static Output of(ProcessBuilder command) {
        try {
            Process process = command.start();
            try {
                process.getOutputStream().close();
                var stdout = drain(process.getInputStream());
                var stderr = drain(process.getErrorStream());
                process.onExit().orTimeout(2, TimeUnit.MINUTES).join();
                return new Output(process.exitValue(), stdout.join(), stderr.join());
            } finally {
                process.destroyForcibly();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static CompletableFuture<String> drain(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return new String(stream.readAllBytes(), UTF_8);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                Thread::startVirtualThread);
    }

    /// Standard output without its last newline. Throws if the command failed.
    public String ok() {
        if (exitCode != 0) {
            throw new IllegalStateException("The command failed with " + exitCode + ":\n" + stdout + stderr);
        }
        return stdout.strip();
    }

    public JsonNode json() {
        return Json.TRUSTED.mapper().readTree(ok());
    }

    public List<JsonNode> jsonLines() {
        return ok().lines().map(Json.TRUSTED.mapper()::readTree).toList();
    }
}
