package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.CommandException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "lock", description = "Write the approved tool definitions to a file, for git and apply --lock.")
public final class LockCommand extends ClientCommand {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: xokepoint.lock; - is standard output.")
    String file = "xokepoint.lock";

    @Override
    public void run() {
        JsonNode answer = api().get("lock");
        String lock = text(answer, "lock");
        if (file.equals("-")) {
            show(answer, _ -> lock.lines().toList());
            return;
        }
        try (var out = new FileOutputStream(file)) {
            out.write(lock.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new CommandException("Cannot write the lock: " + e.getMessage() + ".", e);
        }
        int tools = answer.path("tools").asInt();
        tell("Wrote " + tools + (tools == 1 ? " approved tool to " : " approved tools to ") + file + ".");
        show(answer, _ -> List.of());
    }
}
