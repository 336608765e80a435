package dev.xokepoint.cli.client;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/// Whose delegation a command is about.
final class Delegator {
    @Option(
            names = "--subject",
            required = true,
            paramLabel = "SUBJECT",
            description = "connection/id, or an id at local.")
    @Nullable
    String subject;

    @Option(
            names = "--group",
            required = true,
            paramLabel = "GROUP",
            description = "connection/name, for all its members.")
    @Nullable
    String group;

    ObjectNode addTo(ObjectNode request) {
        return subject != null ? request.put("subject", subject) : request.put("group", group);
    }
}
