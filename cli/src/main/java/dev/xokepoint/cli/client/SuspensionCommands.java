package dev.xokepoint.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/// The emergency stop, and its end.
public abstract class SuspensionCommands extends ClientCommand {
    enum Kind {
        subject,
        agent,
        server,
        tool
    }

    @Parameters(index = "0", paramLabel = "KIND", description = "One of: ${COMPLETION-CANDIDATES}.")
    Kind kind = Kind.subject;

    @Parameters(index = "1", paramLabel = "NAME", description = "A subject is connection/id, and a tool server/tool.")
    String name = "";

    void post(String route) {
        showChange(api().post(route, AdminApi.body().put("kind", kind.name()).put("name", name)));
    }

    @Command(name = "suspend", description = "Stop a subject, agent, server or tool at once, running calls included.")
    public static final class Suspend extends SuspensionCommands {
        @Override
        public void run() {
            post("suspensions");
        }
    }

    @Command(name = "resume", description = "Lift a suspension. Nothing else does.")
    public static final class Resume extends SuspensionCommands {
        @Override
        public void run() {
            post("suspensions/resume");
        }
    }
}
