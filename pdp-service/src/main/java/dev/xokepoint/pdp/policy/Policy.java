package dev.xokepoint.pdp.policy;

import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Grant;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Tool;
import dev.xokepoint.snapshots.Snapshot;
import dev.xokepoint.tokens.Gate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A compiled snapshot. Immutable. Only the parts that changed since the previous one are compiled again.
public final class Policy {
    private record ToolName(String server, String tool) {}

    private final Gate gate;
    private final IdentityHashMap<Tool, ReviewedTool> tools = new IdentityHashMap<>();
    private final IdentityHashMap<Agent, Map<ToolName, Terms>> grants = new IdentityHashMap<>();

    public Policy(Snapshot snapshot, @Nullable Policy previous) {
        gate = new Gate(snapshot, previous == null ? null : previous.gate);
        var expressions = new Expressions();
        for (Server server : snapshot.servers()) {
            for (Tool tool : snapshot.tools(server.getName())) {
                ReviewedTool known = previous == null ? null : previous.tools.get(tool);
                tools.put(tool, known != null ? known : ReviewedTool.compile(tool, expressions));
            }
        }
        for (Agent agent : snapshot.agents()) {
            Map<ToolName, Terms> known = previous == null ? null : previous.grants.get(agent);
            grants.put(agent, known != null ? known : compile(agent, expressions));
        }
    }

    private static Map<ToolName, Terms> compile(Agent agent, Expressions expressions) {
        Map<ToolName, Terms> compiled = new HashMap<>();
        for (Grant grant : agent.getGrantsList()) {
            compiled.put(
                    new ToolName(grant.getServer(), grant.getTool()),
                    Terms.compile(agent.getName(), grant, expressions));
        }
        return compiled;
    }

    public Gate gate() {
        return gate;
    }

    public Snapshot snapshot() {
        return gate.snapshot();
    }

    public @Nullable ReviewedTool tool(String server, String name) {
        return tools.get(snapshot().tool(server, name));
    }

    public @Nullable Terms terms(Agent agent, String server, String tool) {
        return grants.getOrDefault(agent, Map.of()).get(new ToolName(server, tool));
    }

    /// What one call is judged by. If it is equal in two policies, the change between them is not that call's concern.
    public List<@Nullable Object> basis(String agentName, String server, String tool) {
        Agent agent = snapshot().agent(agentName);
        Terms terms = agent == null ? null : terms(agent, server, tool);
        return Arrays.asList(
                agent == null ? null : List.of(agent.getEnabled(), agent.getReportOnly()),
                terms == null ? null : terms.grant(),
                snapshot().server(server),
                snapshot().tool(server, tool));
    }
}
