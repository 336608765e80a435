package dev.xokepoint.e2e.deploy;

import dev.xokepoint.e2e.clients.Toolchain;
import dev.xokepoint.e2e.harness.Launcher;
import dev.xokepoint.e2e.harness.Output;
import dev.xokepoint.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;

/// The programs that read `deploy/`, and the reading of what they print.
final class Tools {
    static final Path DEPLOY = Launcher.root().resolve("deploy");
    static final Path RESOURCES = Launcher.root().resolve("e2e/src/test/resources/dev/xokepoint/e2e/deploy");

    private Tools() {}

    static void require(String... probe) {
        Toolchain.require(new ProcessBuilder(probe));
    }

    static Output run(Object... command) {
        return run(Stream.of(command).map(Object::toString).toList());
    }

    static Output run(List<String> command) {
        return Output.of(Launcher.command(List.of()).command(new ArrayList<>(command)));
    }

    static List<JsonNode> yaml(String text) {
        var documents = new Load(LoadSettings.builder().build()).loadAllFromString(text);
        return StreamSupport.stream(documents.spliterator(), false)
                .filter(Objects::nonNull)
                .<JsonNode>map(Json.TRUSTED.mapper()::valueToTree)
                .toList();
    }

    static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }
}
