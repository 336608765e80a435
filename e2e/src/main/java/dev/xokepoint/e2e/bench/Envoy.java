package dev.xokepoint.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.xokepoint.e2e.harness.Instance;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Duration;

/// Envoy in front of the same server as an instance, trusting the same tokens.
record Envoy(Process process, int port) implements AutoCloseable {
    static Envoy start(Path binary, Instance instance, String sampleToken, int serverPort)
            throws IOException, ParseException, InterruptedException {
        Path folder = Files.createDirectories(instance.data().resolveSibling("envoy"));
        try (var keys = URI.create(instance.runtime().adminUrl())
                .resolve("/.well-known/jwks.json")
                .toURL()
                .openStream()) {
            Files.copy(keys, folder.resolve("jwks.json"));
        }
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        JWTClaimsSet claims = SignedJWT.parse(sampleToken).getJWTClaimsSet();
        Path configuration = Files.writeString(
                folder.resolve("envoy.yaml"),
                Resources.toString(Resources.getResource(Envoy.class, "envoy.yaml"), UTF_8)
                        .replace("$serverPort", Integer.toString(serverPort))
                        .replace("$port", Integer.toString(port))
                        .replace("$folder", folder.toString())
                        .replace("$issuer", claims.getIssuer())
                        .replace("$audience", claims.getAudience().getFirst()));
        Path log = folder.resolve("envoy.out");
        Process process = new ProcessBuilder(
                        binary.toString(),
                        "-c",
                        configuration.toString(),
                        "--concurrency",
                        "2",
                        "--disable-hot-restart")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        for (int tries = 0; tries < 300 && !process.waitFor(Duration.ofMillis(100)); tries++) {
            if (listens(port)) {
                return new Envoy(process, port);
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
