package dev.xokepoint.snapshots;

import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.proto.catalog.v1.Installation;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Tool;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An immutable state of the catalog, indexed by name. A part that did not change is the same object
/// as in the snapshot before.
public final class Snapshot {
    private final Installation installation;
    private final Map<String, Connection> connections = new HashMap<>();
    private final Map<String, Server> servers = new HashMap<>();
    private final Map<String, Map<String, Tool>> toolsByServer = new HashMap<>();
    private final Map<String, Agent> agents = new HashMap<>();

    public Snapshot(Collection<Part> parts) {
        Installation found = Installation.getDefaultInstance();
        for (Part part : parts) {
            switch (part.getKindCase()) {
                case INSTALLATION -> found = part.getInstallation();
                case CONNECTION -> connections.put(part.getConnection().getName(), part.getConnection());
                case SERVER -> servers.put(part.getServer().getName(), part.getServer());
                case TOOL ->
                    toolsByServer
                            .computeIfAbsent(part.getTool().getServer(), _ -> new HashMap<>())
                            .put(part.getTool().getName(), part.getTool());
                case AGENT -> agents.put(part.getAgent().getName(), part.getAgent());
                // Skipping it could skip a restriction.
                case KIND_NOT_SET -> throw new IllegalArgumentException("The snapshot has a part of a newer release");
            }
        }
        installation = found;
    }

    public Installation installation() {
        return installation;
    }

    /// Where agents reach a server, which is also the default audience of its tokens.
    public String urlOf(String server) {
        return installation.getPublicUrl() + "/mcp/" + server;
    }

    public Collection<Connection> connections() {
        return Collections.unmodifiableCollection(connections.values());
    }

    public Collection<Server> servers() {
        return Collections.unmodifiableCollection(servers.values());
    }

    public Collection<Agent> agents() {
        return Collections.unmodifiableCollection(agents.values());
    }

    public Collection<Tool> tools(String server) {
        return Collections.unmodifiableCollection(
                toolsByServer.getOrDefault(server, Map.of()).values());
    }

    public @Nullable Server server(String name) {
        return servers.get(name);
    }

    public @Nullable Tool tool(String server, String name) {
        return toolsByServer.getOrDefault(server, Map.of()).get(name);
    }

    public @Nullable Agent agent(String name) {
        return agents.get(name);
    }
}
