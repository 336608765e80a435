package dev.xokepoint.snapshots;

import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Connection;
import dev.xokepoint.proto.catalog.v1.Fact;
import dev.xokepoint.proto.catalog.v1.Installation;
import dev.xokepoint.proto.catalog.v1.Part;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Store;
import dev.xokepoint.proto.catalog.v1.Suspension;
import dev.xokepoint.proto.catalog.v1.Tool;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// An immutable state of the catalog, indexed by name. A part that did not change is the same object
/// as in the snapshot before.
public final class Snapshot {
    private final Installation installation;
    private final boolean onHold;
    private final Map<String, Connection> connections = new HashMap<>();
    private final Map<String, Server> servers = new HashMap<>();
    private final Map<String, Map<String, Tool>> toolsByServer;
    private final Map<String, Agent> agents = new HashMap<>();
    private final Map<String, List<String>> groupsByMember = new HashMap<>();
    private final Map<Suspension.Kind, Set<String>> suspended = new EnumMap<>(Suspension.Kind.class);
    private final Map<String, Fact> facts = new HashMap<>();
    private final Map<String, Store> stores = new HashMap<>();
    private final Map<String, String> gatewaysByDigest = new HashMap<>();

    public Snapshot(Collection<Part> parts) {
        this(parts, new HashMap<>());
    }

    /// `tools` are added to, unless no part is a tool.
    private Snapshot(Collection<Part> parts, Map<String, Map<String, Tool>> tools) {
        toolsByServer = tools;
        Installation found = Installation.getDefaultInstance();
        boolean hold = false;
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
                case GROUP ->
                    part.getGroup()
                            .getMembersList()
                            .forEach(member -> groupsByMember
                                    .computeIfAbsent(member, _ -> new ArrayList<>())
                                    .add(part.getGroup().getName()));
                case SUSPENSION ->
                    suspended
                            .computeIfAbsent(part.getSuspension().getKind(), _ -> new HashSet<>())
                            .add(part.getSuspension().getName());
                case FACT -> facts.put(part.getFact().getName(), part.getFact());
                case STORE -> stores.put(part.getStore().getName(), part.getStore());
                case GATEWAY ->
                    gatewaysByDigest.put(
                            part.getGateway().getSha256(), part.getGateway().getName());
                case HOLD -> hold = true;
                // Skipping it could skip a restriction.
                case KIND_NOT_SET -> throw new IllegalArgumentException("The snapshot has a part of a newer release");
            }
        }
        installation = found;
        onHold = hold;
    }

    /// The same tools, which are most of a large policy, with `others` for the rest. None of those is a tool.
    Snapshot withOnlyItsTools(Collection<Part> others) {
        return new Snapshot(others, toolsByServer);
    }

    /// True only if the installation, the servers and their tools are those of `other`. It costs nothing a tool.
    @SuppressWarnings("ReferenceEquality")
    public boolean servesAs(Snapshot other) {
        return toolsByServer == other.toolsByServer
                && servers.equals(other.servers)
                && installation.equals(other.installation);
    }

    /// Whether a restore waits for its confirmation.
    public boolean isOnHold() {
        return onHold;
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

    /// The groups that the catalog puts a subject in.
    public List<String> groupsOf(String subject) {
        return Collections.unmodifiableList(groupsByMember.getOrDefault(subject, List.of()));
    }

    public boolean isSuspended(Suspension.Kind kind, String name) {
        return suspended.getOrDefault(kind, Set.of()).contains(name);
    }

    public boolean isToolSuspended(String server, String tool) {
        return suspended.containsKey(Suspension.Kind.KIND_TOOL)
                && isSuspended(Suspension.Kind.KIND_TOOL, server + "/" + tool);
    }

    public Collection<Fact> facts() {
        return Collections.unmodifiableCollection(facts.values());
    }

    public @Nullable Store store(String name) {
        return stores.get(name);
    }

    /// The name of the outside gateway whose credential has this digest.
    public @Nullable String gatewayWith(String digest) {
        return gatewaysByDigest.get(digest);
    }
}
