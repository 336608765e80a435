package dev.xokepoint.e2e.deploy;

import dev.xokepoint.e2e.harness.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/// A copy of `deploy/compose` after its `init`, and what `docker-compose config` makes of it.
record Compose(Path folder, JsonNode model) {
    static Compose initialize(Path parent) throws IOException {
        Path folder = copy(parent);
        Tools.run(folder.resolve("init")).ok();
        return new Compose(folder, config(folder).json());
    }

    /// Without the secrets that a developer's own copy may have.
    static Path copy(Path parent) throws IOException {
        Files.createDirectories(parent);
        String copy = "tar -cf - -C \"$0\" --exclude=.env --exclude=secrets . | tar -xf - -C \"$1\"";
        Tools.run("sh", "-c", copy, Tools.DEPLOY, parent).ok();
        return parent.resolve("compose");
    }

    static Output config(Path folder) {
        return Tools.run(
                "docker-compose", "-f", folder.resolve("compose.yaml"), "--profile=metrics", "config", "--format=json");
    }

    JsonNode service(String name) {
        return model.get("services").get(name);
    }

    Container container(String name) {
        JsonNode service = service(name);
        Map<String, String> environment = new HashMap<>();
        service.path("environment").forEachEntry((key, value) -> environment.put(key, value.asString()));
        Map<String, Path> mounts = new HashMap<>();
        for (JsonNode secret : service.path("secrets")) {
            String source = secret.get("source").asString();
            mounts.put(
                    Path.of("/run/secrets")
                            .resolve(secret.path("target").asString(source))
                            .toString(),
                    Path.of(model.get("secrets").get(source).get("file").asString()));
        }
        return new Container(name, Tools.strings(service.path("command")), environment, mounts);
    }

    Path secret(String file) {
        return folder.resolve("secrets").resolve(file);
    }
}
