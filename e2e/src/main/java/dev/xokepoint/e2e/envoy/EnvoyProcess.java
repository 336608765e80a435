package dev.xokepoint.e2e.envoy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.IntFunction;

/// A real Envoy on a free loopback port.
public record EnvoyProcess(Process process, int port) implements AutoCloseable {
    /// Returns once it listens. `configuration` gives the YAML for a port, and `folder` gets that and the log.
    public static EnvoyProcess start(Path binary, Path folder, IntFunction<String> configuration)
            throws IOException, InterruptedException {
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path file = Files.writeString(folder.resolve("envoy.yaml"), configuration.apply(port));
        Path log = folder.resolve("envoy.out");
        Process process = new ProcessBuilder(
                        binary.toString(), "-c", file.toString(), "--concurrency", "2", "--disable-hot-restart")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        for (int tries = 0; tries < 300 && !process.waitFor(Duration.ofMillis(100)); tries++) {
            if (listens(port)) {
                return new EnvoyProcess(process, port);
            }
        }
        throw new IOException("Envoy did not start:\n" + Files.readString(log));
    }

    private static boolean listens(int port) {
        try (var _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    @Override
    public void close() {
        process.destroy();
    }
}
