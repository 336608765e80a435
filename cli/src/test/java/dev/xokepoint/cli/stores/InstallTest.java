package dev.xokepoint.cli.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallTest {
    @TempDir
    Path folder;

    @Test
    void aHalfFilledFolderIsNeverUsed() throws IOException {
        Path cluster = folder.resolve("postgres");
        assertThatIOException()
                .isThrownBy(() -> Cache.once(cluster, draft -> {
                    Files.createFile(draft.resolve("half"));
                    throw new IOException("power cut");
                }));

        Cache.once(cluster, draft -> Files.createFile(draft.resolve("whole")));

        assertThat(folder.toFile().list()).containsExactly("postgres");
        assertThat(cluster.toFile().list()).containsExactly("whole");
    }

    @Test
    void aReleaseIsUnpackedOnlyIfItsChecksumMatches(@TempDir Path release) throws Exception {
        String asset = OpenFgaBinary.assetName();
        Files.writeString(release.resolve("openfga"), "binary");
        new ProcessBuilder("tar", "-czf", asset, "openfga")
                .directory(release.toFile())
                .start()
                .waitFor();
        String url = release.toUri().toString();

        Files.writeString(release.resolve("checksums.txt"), "0".repeat(64) + "  " + asset + "\n");
        assertThatIOException()
                .isThrownBy(() -> OpenFgaBinary.download(url, folder))
                .withMessageContaining("checksum");
        assertThat(folder).isEmptyDirectory();

        var checksum = Hashing.sha256().hashBytes(Files.readAllBytes(release.resolve(asset)));
        Files.writeString(release.resolve("checksums.txt"), checksum + "  " + asset + "\n");
        OpenFgaBinary.download(url, folder);
        assertThat(folder.resolve("openfga")).hasContent("binary");
    }
}
