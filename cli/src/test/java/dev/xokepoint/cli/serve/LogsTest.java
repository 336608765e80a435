package dev.xokepoint.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class LogsTest {
    @Test
    void textFromOutsideCannotForgeAnEntry(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("100% (mine).log");
        Logs.toFile(log);

        LoggerFactory.getLogger(LogsTest.class)
                .warn("Tool {}", "a\nforged\033[2J", new IOException("b\nforged\033[2J"));

        assertThat(Files.readAllLines(log))
                .filteredOn(line -> !line.startsWith(" "))
                .singleElement()
                .asString()
                .endsWith("Tool a\\nforged\\u001b[2J");
        assertThat(log).content().contains("IOException: b").doesNotContain("\033");
    }
}
