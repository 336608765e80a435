package dev.xokepoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.xokepoint.cli.terminal.Subcommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine.Command;

@Command(name = "schema", description = "Print the JSON Schema of the configuration file, for editors.")
final class SchemaCommand extends Subcommand {
    @Override
    public void run() {
        var schema = Resources.getResource("dev/xokepoint/catalog/config/configuration.schema.json");
        try {
            Resources.readLines(schema, UTF_8).forEach(this::say);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
