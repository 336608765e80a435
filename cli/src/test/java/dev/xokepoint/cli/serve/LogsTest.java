package dev.xokepoint.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class LogsTest {
    @Test
    void textFromOutsideCannotForgeAnEntry(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("100% (mine).log");
        Logs.toFile(log, new Settings(Map.of()));

        LoggerFactory.getLogger(LogsTest.class)
                .warn("Tool {}", "a\nforged\033[2J", new IOException("b\nforged\033[2J"));

        assertThat(Files.readAllLines(log))
                .filteredOn(line -> !line.startsWith(" "))
                .singleElement()
                .asString()
                .endsWith("Tool a\\nforged\\u001b[2J");
        assertThat(log).content().contains("IOException: b").doesNotContain("\033");
    }

    @Test
    void aJsonEntryIsOneLineWithItsServiceAndCode(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("json.log");
        Logs.toFile(log, new Settings(Map.of("XOKEPOINT_LOG_FORMAT", "json")));
        String hostile = "a\"\n\033[2J\u2028b";

        LoggerFactory.getLogger("dev.xokepoint.pep.Visit")
                .atWarn()
                .addKeyValue("referenceCode", "XK-7H2M-9QRT-C4WD")
                .setCause(new IOException(hostile))
                .log("Tool {}", hostile);

        assertThat(log).content().hasLineCount(1).doesNotContain("\033", "\u2028");
        var entry = Json.TRUSTED.mapper().readTree(log);
        assertThat(entry.get("message").asString()).isEqualTo("Tool " + hostile);
        assertThat(entry.get("service").asString()).isEqualTo("pep");
        assertThat(entry.get("referenceCode").asString()).isEqualTo("XK-7H2M-9QRT-C4WD");
        assertThat(entry.get("exception").asString()).startsWith("java.io.IOException: " + hostile);
    }
}
