package dev.xokepoint.e2e.credentials;

import dev.xokepoint.e2e.harness.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/// A private certificate authority, in `pem`, and a certificate of its own for `localhost`.
record Authority(Path pem, SSLContext localhost) {
    private static final String PASSWORD = "password";

    static Authority create(Path folder, String name) throws IOException, GeneralSecurityException {
        Path file = folder.resolve(name + ".p12");
        generate(file, "-alias", "ca", "-dname", "CN=" + name, "-ext", "bc:c");
        generate(file, "-alias", "host", "-dname", "CN=host", "-ext", "SAN=dns:localhost", "-signer", "ca");
        var store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        String pem = "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder()
                        .encodeToString(store.getCertificate("ca").getEncoded())
                + "\n-----END CERTIFICATE-----\n";
        store.deleteEntry("ca");
        var keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD.toCharArray());
        var context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return new Authority(Files.writeString(folder.resolve(name + ".pem"), pem), context);
    }

    private static void generate(Path file, String... options) {
        var command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool", "-genkeypair"));
        command.addAll(List.of("-keyalg", "EC", "-keystore", file.toString(), "-storepass", PASSWORD));
        command.addAll(List.of(options));
        Output.of(new ProcessBuilder(command)).ok();
    }
}
