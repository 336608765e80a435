package dev.xokepoint.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.xokepoint.e2e.envoy.EnvoyProcess;
import dev.xokepoint.e2e.harness.Instance;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;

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
        JWTClaimsSet claims = SignedJWT.parse(sampleToken).getJWTClaimsSet();
        String configuration = Resources.toString(Resources.getResource(Envoy.class, "envoy.yaml"), UTF_8)
                .replace("$serverPort", Integer.toString(serverPort))
                .replace("$folder", folder.toString())
                .replace("$issuer", claims.getIssuer())
                .replace("$audience", claims.getAudience().getFirst());
        var started =
                EnvoyProcess.start(binary, folder, port -> configuration.replace("$port", Integer.toString(port)));
        return new Envoy(started.process(), started.port());
    }

    @Override
    public void close() {
        process.destroy();
    }
}
