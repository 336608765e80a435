package dev.xokepoint.e2e.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.google.common.hash.Hashing;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Output;
import dev.xokepoint.kit.Credentials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What is refused before a database starts.
class BadBackupsIT {
    @TempDir
    private Path files;

    private byte[] backup;
    private String keys;

    @BeforeEach
    void read() throws IOException {
        backup = Files.readAllBytes(Released.BACKUP);
        keys = Files.readString(Released.KEYS);
    }

    @Test
    void noKeys() {
        assertThat(refusal(Released.BACKUP.toString())).contains("needs the keys");
        assertThat(refusal(
                        Released.BACKUP.toString(),
                        "--keys",
                        files.resolve("lost").toString()))
                .contains("Cannot read", "lost");
    }

    @ParameterizedTest
    @ValueSource(strings = {"MASTER_KEY", "AUDIT_KEY", "DIGEST_KEY"})
    void aMissingKeyOrAnotherInstallations(String name) throws IOException {
        assertThat(refusal(backup, keys.replaceFirst(name + "=.*", name + "=").getBytes(UTF_8)))
                .contains("has no line XOKEPOINT_" + name);
        String other = keys.replaceFirst(name + "=.*", name + "=" + Credentials.generate());
        assertThat(refusal(backup, other.getBytes(UTF_8)))
                .contains("this XOKEPOINT_" + name + ":", "another installation's");
    }

    @Test
    void aBackupThatIsCutOrHasOneBitChanged() throws IOException {
        var random = new SplittableRandom(8);
        for (int i = 0; i < 40; i++) {
            // The last line is small, and deserves its share.
            int place = i % 4 == 0 ? backup.length - 1 - random.nextInt(260) : random.nextInt(20, backup.length);
            assertThat(refusal(Arrays.copyOf(backup, place), keys.getBytes(UTF_8)))
                    .contains("cut short");
            byte[] altered = backup.clone();
            altered[place] ^= (byte) (1 << random.nextInt(8));
            assertThat(refusal(altered, keys.getBytes(UTF_8))).contains("altered");
        }
    }

    @Test
    void aBackupThatWasAlteredAndGivenANewChecksum() throws IOException {
        String text = new String(backup, ISO_8859_1);
        int end = text.lastIndexOf('\n', text.length() - 2);
        String content = text.substring(0, end).replaceFirst("\"backedUp\":\"2", "\"backedUp\":\"3");
        String forged = content + "\n" + Hashing.sha256().hashString(content, ISO_8859_1) + text.substring(end + 65);

        assertThat(refusal(forged.getBytes(ISO_8859_1), keys.getBytes(UTF_8))).contains("was not sealed with");
    }

    @Test
    void aNewerFormatOrAnotherFile() throws IOException {
        assertThat(refusal("xokepoint backup 2\n".getBytes(UTF_8), keys.getBytes(UTF_8)))
                .contains("from a newer release");
        assertThat(refusal(keys.getBytes(UTF_8), keys.getBytes(UTF_8))).contains("is not a backup");
        assertThat(refusal(new byte[0], keys.getBytes(UTF_8))).contains("is not a backup");
    }

    /// The folder is looked at only once the keys fit.
    @Test
    void aFolderThatIsNotEmptyHoweverTheKeysWereSaved() throws IOException {
        Path notes =
                Files.writeString(Files.createDirectory(files.resolve("data")).resolve("notes"), "mine");
        String windows = keys.replace("\n", "\r\n");
        for (byte[] saved : List.of(
                ("\uFEFF" + windows.substring(windows.indexOf("XOKEPOINT_"))).getBytes(UTF_8),
                windows.getBytes(UTF_16))) {
            Path keysFile = Files.write(files.resolve("keys"), saved);

            assertThat(restore(Released.BACKUP.toString(), "--keys", keysFile.toString())
                            .stderr())
                    .contains("is not empty: it holds notes");
            assertThat(notes.getParent().toFile().list()).containsExactly("notes");
        }
    }

    @Test
    void aMistypedFolderIsNeitherMigratedNorSaved() {
        Path typo = files.resolve("typo");
        var environment = Map.of("XOKEPOINT_DATA", typo.toString());

        assertThat(List.of(
                        Instance.cli(environment, "migrate"),
                        Instance.cli(
                                environment, "backup", files.resolve("backup").toString())))
                .allSatisfy(output -> assertThat(output.stderr()).contains("is not the data folder of an instance"));
        assertThat(typo).doesNotExist();
    }

    private String refusal(byte[] backupBytes, byte[] keysBytes) throws IOException {
        return refusal(
                Files.write(files.resolve("backup"), backupBytes).toString(),
                "--keys",
                Files.write(files.resolve("keys"), keysBytes).toString());
    }

    private String refusal(String... arguments) {
        Output output = restore(arguments);
        assertThat(output.exitCode()).isOne();
        assertThat(files.resolve("data")).doesNotExist();
        return output.stderr();
    }

    private Output restore(String... arguments) {
        return Instance.cli(
                Map.of("XOKEPOINT_DATA", files.resolve("data").toString()), ObjectArrays.concat("restore", arguments));
    }
}
