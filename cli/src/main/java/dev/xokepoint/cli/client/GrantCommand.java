package dev.xokepoint.cli.client;

import dev.xokepoint.cli.terminal.CommandException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "grant", description = "Let an agent call a tool, or add to a grant that it has.")
public final class GrantCommand extends ClientCommand {
    @Option(names = "--agent", required = true, paramLabel = "AGENT", description = "The agent's name.")
    String agent = "";

    @Option(names = "--server", required = true, paramLabel = "SERVER", description = "The server's name.")
    String server = "";

    @Option(names = "--tool", required = true, paramLabel = "TOOL", description = "The tool's name.")
    String tool = "";

    @Option(names = "--resource", paramLabel = "TYPE=ID", description = "A resource that calls may name. Repeatable.")
    List<String> resources = new ArrayList<>();

    @Option(names = "--under", paramLabel = "TYPE=PATH", description = "A path and all below it. Repeatable.")
    List<String> folders = new ArrayList<>();

    @Option(names = "--any-resource", paramLabel = "TYPE", description = "Every resource of this type. Repeatable.")
    List<String> anyResources = new ArrayList<>();

    @Option(names = "--condition", paramLabel = "NAME=CEL", description = "An expression that must hold. Repeatable.")
    List<String> conditions = new ArrayList<>();

    @Option(names = "--expires", paramLabel = "WHEN", converter = Times.Expiry.class, description = Times.EXPIRY_HELP)
    @Nullable
    Instant expires;

    @Override
    public void run() {
        ObjectNode grant =
                AdminApi.body().put("agent", agent).put("server", server).put("tool", tool);
        for (String text : resources) {
            var resource = pair(text, "--resource takes TYPE=ID, such as repo=acme/web");
            grant.withObjectProperty("resources")
                    .withArrayProperty(resource.getKey())
                    .add(resource.getValue());
        }
        for (String text : folders) {
            var folder = pair(text, "--under takes TYPE=PATH, such as path=/data/reports");
            grant.withObjectProperty("resources")
                    .withArrayProperty(folder.getKey())
                    .addObject()
                    .put("under", folder.getValue());
        }
        anyResources.forEach(type -> grant.withObjectProperty("resources").put(type, "any"));
        for (String text : conditions) {
            var condition = pair(text, "--condition takes NAME=CEL, such as 'small=args.count < 10'");
            grant.withArrayProperty("conditions")
                    .addObject()
                    .put("name", condition.getKey())
                    .put("require", condition.getValue());
        }
        if (expires != null) {
            grant.put("expires", expires.toString());
        }
        showChange(api().post("grants", grant));
    }

    private static Map.Entry<String, String> pair(String text, String usage) {
        int equals = text.indexOf('=');
        if (equals < 1) {
            throw new CommandException(usage + ", not '" + text + "'.");
        }
        return Map.entry(text.substring(0, equals), text.substring(equals + 1));
    }
}
