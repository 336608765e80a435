package dev.xokepoint.pdp.evaluate;

import dev.cel.runtime.CelVariableResolver;
import dev.xokepoint.pdp.policy.Policy;
import dev.xokepoint.pdp.policy.ReviewedTool;
import dev.xokepoint.policy.schema.Arguments;
import dev.xokepoint.proto.audit.v1.Resource;
import dev.xokepoint.proto.catalog.v1.Agent;
import dev.xokepoint.proto.catalog.v1.Server;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// A call that has passed the checks before the policy, with all that they found.
///
/// @param resources one list for each of the tool's mappings
record Checked(
        Policy policy,
        Call call,
        Subject subject,
        Agent agent,
        Server server,
        ReviewedTool tool,
        Arguments arguments,
        List<List<Resource>> resources) {

    CelVariableResolver variables(Map<String, Object> facts) {
        return name -> Optional.ofNullable(
                switch (name) {
                    case "args" -> arguments.values();
                    case "subject" ->
                        Map.of(
                                "id",
                                subject.id(),
                                "groups",
                                List.copyOf(subject.groups()),
                                "claims",
                                call.caller().claims());
                    case "agent" -> agent.getName();
                    case "tool" -> call.tool();
                    case "facts" -> facts;
                    case "now" -> call.now();
                    default -> null;
                });
    }
}
