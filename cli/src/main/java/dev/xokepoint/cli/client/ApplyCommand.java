package dev.xokepoint.cli.client;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xokepoint.cli.terminal.CommandException;
import dev.xokepoint.kit.Settings;
import java.io.Console;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "apply", description = "Make the policy equal to a file, after showing what would change.")
public final class ApplyCommand extends ClientCommand {
    @Option(
            names = {"-f", "--file"},
            required = true,
            paramLabel = "FILE",
            description = "The configuration, in YAML or JSON; - reads standard input.")
    String file = "";

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask. Required without a terminal.")
    boolean yes;

    @Option(names = "--overwrite", description = "Also undo changes made by other means since the last apply.")
    boolean overwrite;

    @Override
    public void run() {
        ObjectNode request = AdminApi.body().put("configuration", read());
        AdminApi api = api();
        JsonNode plan = api.post("plan", request);
        List<String> steps = steps(plan);
        steps.forEach(invocation().json() ? this::tell : this::say);
        List<String> conflicts =
                plan.path("conflicts").valueStream().map(JsonNode::asString).toList();
        if (!conflicts.isEmpty() && !overwrite) {
            throw new CommandException(
                    "Nothing was applied: the file would undo changes made by other means. Add them to it, or pass"
                            + " --overwrite.",
                    conflicts);
        }
        if (!yes && !steps.isEmpty()) {
            warn(plan);
            confirm();
        }
        JsonNode result =
                api.post("apply", request.put("plan", text(plan, "plan")).put("overwrite", overwrite));
        show(
                result,
                _ -> List.of(
                        result.has("change")
                                ? "Applied as change " + text(result, "change") + "."
                                : "Nothing to change."));
    }

    private void confirm() {
        Console console = invocation()
                .console()
                .orElseThrow(() ->
                        new CommandException("Nothing was applied: there is no terminal to ask at, so pass --yes."));
        if (!String.valueOf(console.readLine("Apply these changes? [y/N] ")).matches("(?i)\\s*y(es)?\\s*")) {
            throw new CommandException("Nothing was applied.");
        }
    }

    private String read() {
        int limit = new Settings(invocation().environment()).positive("MAX_CONFIG_BYTES", 64 << 20);
        try (InputStream in = file.equals("-") ? System.in : new FileInputStream(file)) {
            byte[] bytes = in.readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw new CommandException(file + " is larger than XOKEPOINT_MAX_CONFIG_BYTES, " + limit + " bytes.");
            }
            // Windows tools save UTF-16 with a byte order mark, and UTF-8 never holds those bytes.
            boolean utf16 = bytes.length > 1 && Byte.toUnsignedInt(bytes[0]) >= 0xFE;
            return (utf16 ? UTF_16 : UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new CommandException(file + " is not UTF-8 text: save it as UTF-8.", e);
        } catch (IOException e) {
            throw new CommandException("Cannot read " + e.getMessage() + ".", e);
        }
    }
}
