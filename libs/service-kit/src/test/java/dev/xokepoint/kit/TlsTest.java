package dev.xokepoint.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    @TempDir
    static Path folder;

    private static String certificate;
    private static String key;

    @BeforeAll
    static void generate() throws Exception {
        Path file = folder.resolve("keys.p12");
        var keytool = new ProcessBuilder(
                System.getProperty("java.home") + "/bin/keytool",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=pdp",
                "-keystore",
                file.toString(),
                "-storepass",
                "password");
        assertThat(keytool.start().waitFor()).isZero();
        var store = KeyStore.getInstance(file.toFile(), "password".toCharArray());
        certificate = pem("CERTIFICATE", store.getCertificate("mykey").getEncoded());
        key = pem("PRIVATE KEY", store.getKey("mykey", "password".toCharArray()).getEncoded());
    }

    private static String pem(String kind, byte[] der) {
        String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + kind + "-----\n" + lines + "\n-----END " + kind + "-----\n";
    }

    private static Settings with(String certificateText, String keyText) throws IOException {
        String file = Files.writeString(Files.createTempFile(folder, "", ""), certificateText)
                .toString();
        return new Settings(Map.of(
                "XOKEPOINT_TLS_CERT_FILE", file,
                "XOKEPOINT_TLS_CA_FILE", file,
                "XOKEPOINT_TLS_KEY_FILE",
                        Files.writeString(Files.createTempFile(folder, "", ""), keyText)
                                .toString()));
    }

    @Test
    void filesFromWindowsAndWithCommentsAreRead() throws IOException {
        assertThat(with("\uFEFF" + certificate.replace("\n", "\r\n"), "\uFEFF" + key.replace("\n", "\r\n"))
                        .tls())
                .isPresent();
        assertThat(with("subject=CN = pdp\n" + certificate, "Bag Attributes\n" + key)
                        .tls())
                .isPresent();
    }

    @Test
    void aFileThatCannotBeUsedIsNamedWithItsFault() throws Exception {
        String other = pem(
                "PRIVATE KEY",
                KeyPairGenerator.getInstance("EC")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded());
        assertThatThrownBy(with(certificate, other)::tls)
                .hasMessageContainingAll("TLS_KEY_FILE", "not the certificate's");
        assertThatThrownBy(with(certificate, key.replace("PRIVATE", "EC PRIVATE"))::tls)
                .hasMessageContaining("PKCS#8");
        assertThatThrownBy(with(key, key)::tls).hasMessageContainingAll("TLS_CA_FILE", "PEM certificates");
        assertThatThrownBy(new Settings(Map.of("XOKEPOINT_TLS_CERT_FILE", "a"))::tls)
                .hasMessage("XOKEPOINT_TLS_CA_FILE is not set.");
    }
}
