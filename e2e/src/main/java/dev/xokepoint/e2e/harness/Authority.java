package dev.xokepoint.e2e.harness;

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
import javax.net.ssl.TrustManagerFactory;

/// A private certificate authority, in `pem`, and one certificate that it signed.
///
/// @param context shows that certificate, and trusts this authority alone
public record Authority(Path pem, Path certificate, Path key, SSLContext context) {
    private static final String PASSWORD = "password";

    /// `names` are as keytool takes them: `dns:localhost,ip:127.0.0.1`.
    public static Authority create(Path folder, String name, String names)
            throws IOException, GeneralSecurityException {
        Path file = folder.resolve(name + ".p12");
        generate(file, "-alias", "ca", "-dname", "CN=" + name, "-ext", "bc:c");
        generate(file, "-alias", "host", "-dname", "CN=host", "-ext", "SAN=" + names, "-signer", "ca");
        var store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        var authority = store.getCertificate("ca");
        store.deleteEntry("ca");
        var keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD.toCharArray());
        var trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        trusted.setCertificateEntry("ca", authority);
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        var context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return new Authority(
                write(folder.resolve(name + ".pem"), "CERTIFICATE", authority.getEncoded()),
                write(
                        folder.resolve(name + ".crt"),
                        "CERTIFICATE",
                        store.getCertificate("host").getEncoded()),
                write(
                        folder.resolve(name + ".key"),
                        "PRIVATE KEY",
                        store.getKey("host", PASSWORD.toCharArray()).getEncoded()),
                context);
    }

    private static Path write(Path file, String kind, byte[] der) throws IOException {
        return Files.writeString(
                file,
                "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                        .formatted(kind, Base64.getMimeEncoder().encodeToString(der)));
    }

    private static void generate(Path file, String... options) {
        var command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool", "-genkeypair"));
        command.addAll(List.of("-keyalg", "EC", "-groupname", "secp256r1"));
        command.addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
        command.addAll(List.of(options));
        Output.of(new ProcessBuilder(command)).ok();
    }
}
