package dev.xokepoint.mcp.upstream;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.xokepoint.kit.Words;
import dev.xokepoint.mcp.upstream.Endpoint.Origin;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.handler.ssl.SslContextBuilder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    private static final String PASSWORD = "password";

    @Test
    void aCertificateThatIsUntrustedOrForAnotherNameIsRefused(@TempDir Path folder) throws Exception {
        KeyStore store = selfSignedForLocalhost(folder.resolve("keys.p12"));
        var keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD.toCharArray());
        var context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        var server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        server.start();
        var loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
        try {
            var trust = SslContextBuilder.forClient().trustManager((X509Certificate) store.getCertificate("server"));
            var trusting = new Dialer(loop.next(), () -> Dialer.tlsContext(trust));
            int port = server.getAddress().getPort();

            assertThat(outcome(new Dialer(loop.next()).dial(new Origin(true, "localhost", port))))
                    .contains("certification path");
            assertThat(outcome(trusting.dial(new Origin(true, "127.0.0.1", port))))
                    .contains("No subject alternative names matching");
            assertThat(outcome(trusting.dial(new Origin(true, "localhost", port))))
                    .isEqualTo("connected");
        } finally {
            loop.shutdownGracefully(0, 0, SECONDS).sync();
            server.stop(0);
        }
    }

    private static String outcome(CompletableFuture<?> dialled) {
        return dialled.thenApply(_ -> "connected").exceptionally(Words::of).join();
    }

    private static KeyStore selfSignedForLocalhost(Path file) throws Exception {
        var command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool", "-genkeypair"));
        command.addAll(List.of("-alias", "server", "-keyalg", "EC", "-dname", "CN=test", "-ext", "SAN=dns:localhost"));
        command.addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    }
}
