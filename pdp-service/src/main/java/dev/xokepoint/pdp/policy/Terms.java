package dev.xokepoint.pdp.policy;

import dev.xokepoint.policy.cel.Requirement;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.catalog.v1.Grant;
import java.util.List;

/// The terms of a grant, and the relation that says whether it is in force.
public record Terms(Grant grant, Relation relation, List<Condition> conditions) {
    public record Condition(String name, Compiled<Requirement> requirement) {}

    static Terms compile(String agent, Grant grant, Expressions expressions) {
        return new Terms(
                grant,
                Relation.grant(agent, grant.getServer(), grant.getTool()),
                grant.getConditionsList().stream()
                        .map(condition ->
                                new Condition(condition.getName(), expressions.condition(condition.getRequire())))
                        .toList());
    }
}
