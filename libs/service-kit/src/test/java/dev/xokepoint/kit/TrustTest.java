package dev.xokepoint.kit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrustTest {
    private static void assertRefused(Path file, String why) {
        assertThatThrownBy(() -> Trust.install(new Settings(Map.of("XOKEPOINT_CA_FILE", file.toString()))))
                .isInstanceOf(StartException.class)
                .hasMessage("XOKEPOINT_CA_FILE names " + file + ", which " + why);
    }

    @Test
    void aMissingFileStopsTheStart(@TempDir Path folder) {
        assertRefused(folder.resolve("ca.pem"), "is not a file that can be read.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "words", "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"})
    void soDoesOneWithNoCertificate(String text, @TempDir Path folder) throws IOException {
        assertRefused(
                Files.writeString(folder.resolve("ca.pem"), text),
                "must hold one or more PEM certificates, and no key.");
    }
}
