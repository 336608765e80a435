package dev.xokepoint.e2e.oracle;

import dev.xokepoint.e2e.oracle.World.Agent;
import dev.xokepoint.e2e.oracle.World.Call;
import dev.xokepoint.e2e.oracle.World.Condition;
import dev.xokepoint.e2e.oracle.World.Grant;
import dev.xokepoint.e2e.oracle.World.Granted;
import dev.xokepoint.e2e.oracle.World.Token;
import dev.xokepoint.e2e.oracle.World.Tool;
import dev.xokepoint.e2e.rig.PdpUnderTest;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The decision on one page, sharing no code with the PDP.
record Reference(World world, Agent agent, boolean reportOnly, Token token, Instant now) {
    private static final String PASSED = "allow";

    String decide(Call call) {
        Integer size = call.size();
        Tool tool = call.tool();
        if (!agent.enabled()) return "deny agent_disabled";
        if (tool == Tool.UNREVIEWED) return "deny tool_not_approved";
        if (size == null || (tool.mapsRepos && call.repos().isEmpty())) return "deny invalid_arguments";
        if (world.suspended().contains(token.subject())) return "deny suspended";
        if (!delegates()) return "deny no_delegation";
        if (!inScope(tool)) return "deny outside_token_scope";

        Grant grant = grant(tool);
        String refuse = reportOnly ? "would_deny " : "deny ";
        List<String> steps = grant == null
                ? List.of(entitlement(call), refuse + "no_grant")
                : List.of(entitlement(call), resources(call, grant, refuse), conditions(call, size, grant, refuse));
        return Stream.concat(steps.stream().filter(step -> step.startsWith("block")), steps.stream())
                .filter(step -> !step.equals(PASSED))
                .findFirst()
                .orElse(PASSED);
    }

    List<String> list() {
        if (!agent.enabled()) return List.of("401");
        return Stream.of(Tool.values())
                .filter(tool -> tool != Tool.UNREVIEWED && !world.suspended().contains(token.subject()))
                .filter(tool -> delegates() && inScope(tool) && isUser(tool))
                .filter(tool -> grant(tool) != null || (reportOnly && agent.listUngranted()))
                .map(Tool::word)
                .sorted()
                .toList();
    }

    private Set<String> groups() {
        var groups = new HashSet<>(token.groups());
        world.members().forEach((group, members) -> {
            if (members.contains(token.subject())) groups.add(group);
        });
        return groups;
    }

    private boolean standsFor(String name) {
        return name.equals(token.subject()) || groups().contains(name);
    }

    private boolean inForce(@Nullable Instant expires) {
        return expires == null || now.isBefore(expires);
    }

    private boolean delegates() {
        return agent.delegations().stream().anyMatch(each -> standsFor(each.from()) && inForce(each.expires()));
    }

    private boolean inScope(Tool tool) {
        return token.scope() == null
                || token.scope().stream()
                        .anyMatch(entry -> entry.server().equals(PdpUnderTest.SERVER)
                                && entry.tools().contains(tool));
    }

    private boolean isUser(Tool tool) {
        List<String> users = world.users().get(tool);
        return users == null || users.stream().anyMatch(this::standsFor);
    }

    private String entitlement(Call call) {
        if (!isUser(call.tool())) return "deny subject_not_entitled";
        if (call.tool().relation.isEmpty()) return PASSED;
        List<String> writable = world.writers().get(token.subject());
        if (writable != null && call.tool() == Tool.MISNAMED) return "block openfga_unavailable";
        return writable != null && writable.containsAll(call.repos()) ? PASSED : "deny subject_not_entitled";
    }

    private @Nullable Grant grant(Tool tool) {
        Grant grant = agent.grants().get(tool);
        return grant != null && inForce(grant.expires()) ? grant : null;
    }

    private static String resources(Call call, Grant grant, String refuse) {
        boolean repos = !call.tool().mapsRepos || call.repos().stream().allMatch(id -> covers(grant.repos(), id));
        boolean path = !call.tool().mapsPath || covers(grant.paths(), call.path());
        return repos && path ? PASSED : refuse + "resource_not_granted";
    }

    private static boolean covers(Granted granted, String id) {
        boolean plain = Stream.of("/../", "/./", "//", "\\", "%").noneMatch((id + "/")::contains);
        return granted.any()
                || granted.listed().contains(id)
                || (plain && granted.under().stream().anyMatch(folder -> (id + "/").startsWith(folder + "/")));
    }

    private String conditions(Call call, int size, Grant grant, String refuse) {
        if (grant.conditions().contains(Condition.OPEN) && call.item() == World.Item.ABSENT)
            return "block fact_unavailable";
        boolean all = true;
        for (Condition condition : grant.conditions()) {
            Boolean holds = condition.of(call, size, groups());
            if (holds == null) return "block expression_failed";
            all &= holds;
        }
        return all ? PASSED : refuse + "condition_false";
    }
}
