package dev.xokepoint.pdp.policy;

import dev.xokepoint.policy.cel.Programs;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Fact;
import dev.xokepoint.proto.catalog.v1.Grant;
import dev.xokepoint.proto.catalog.v1.Server;
import dev.xokepoint.proto.catalog.v1.Tool;
import dev.xokepoint.snapshots.Snapshot;
import dev.xokepoint.tokens.Gate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A compiled snapshot. Immutable. Only the parts that changed since the previous one are compiled again.
public final class Policy {
    private record ToolName(String server, String tool) {}

    private final Gate gate;
    private final IdentityHashMap<Tool, ReviewedTool> tools;
    private final IdentityHashMap<Agent, Map<ToolName, Terms>> grants;
    private final Map<String, FactSource> facts = new HashMap<>();

    public Policy(Snapshot snapshot, @Nullable Policy previous) {
        gate = new Gate(snapshot, previous == null ? null : previous.gate);
        var programs = new Programs();
        tools = previous != null && snapshot.servesAs(previous.snapshot())
                ? previous.tools
                : compileTools(snapshot, previous, programs);
        grants = new IdentityHashMap<>(snapshot.agents().size());
        for (Fact fact : snapshot.facts()) {
            FactSource known = previous == null ? null : previous.fact(fact.getName());
            facts.put(fact.getName(), known != null && known.fact().equals(fact) ? known : FactSource.compile(fact));
        }
        for (Agent agent : snapshot.agents()) {
            Map<ToolName, Terms> known = previous == null ? null : previous.grants.get(agent);
            grants.put(agent, known != null ? known : compile(agent, previous, programs));
        }
    }

    private static IdentityHashMap<Tool, ReviewedTool> compileTools(
            Snapshot snapshot, @Nullable Policy previous, Programs programs) {
        var compiled = new IdentityHashMap<Tool, ReviewedTool>(previous == null ? 0 : previous.tools.size());
        for (Server server : snapshot.servers()) {
            for (Tool tool : snapshot.tools(server.getName())) {
                ReviewedTool known = previous == null ? null : previous.tools.get(tool);
                compiled.put(tool, known != null ? known : ReviewedTool.compile(tool, programs));
            }
        }
        return compiled;
    }

    private static Map<ToolName, Terms> compile(Agent agent, @Nullable Policy previous, Programs programs) {
        Map<ToolName, Terms> before = previous == null
                ? Map.of()
                : previous.grants.getOrDefault(previous.snapshot().agent(agent.getName()), Map.of());
        Map<ToolName, Terms> compiled = new HashMap<>();
        for (Grant grant : agent.getGrantsList()) {
            var name = new ToolName(grant.getServer(), grant.getTool());
            Terms known = before.get(name);
            compiled.put(
                    name,
                    known != null && known.grant().equals(grant)
                            ? known
                            : Terms.compile(agent.getName(), grant, programs));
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

    public @Nullable FactSource fact(String name) {
        return facts.get(name);
    }

    /// What one call is judged by. If it is equal in two policies, the change between them is not that call's concern.
    public List<@Nullable Object> basis(String agentName, String server, String toolName) {
        List<@Nullable Object> basis = new ArrayList<>();
        basis.add(snapshot().server(server));
        Tool tool = snapshot().tool(server, toolName);
        if (tool != null) {
            basis.add(tool);
            tool.getMappingsList()
                    .forEach(mapping ->
                            basis.add(snapshot().store(mapping.getSubjectCheck().getStore())));
        }
        Agent agent = snapshot().agent(agentName);
        if (agent != null) {
            basis.add(List.of(agent.getEnabled(), agent.getReportOnly()));
            Terms terms = terms(agent, server, toolName);
            if (terms != null) {
                basis.add(terms.grant());
                terms.conditions().stream()
                        .flatMap(condition -> condition.facts().stream())
                        .map(facts::get)
                        .forEach(source -> basis.add(source == null ? null : source.fact()));
            }
        }
        return basis;
    }
}
