package dev.xokepoint.pdp.policy;

import dev.xokepoint.policy.Compiled;
import dev.xokepoint.policy.PolicyException;
import dev.xokepoint.policy.cel.Programs;
import dev.xokepoint.policy.cel.Requirement;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.catalog.v1.Grant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// The terms of a grant, and the relation that says whether it is in force.
public record Terms(Grant grant, Relation relation, List<Condition> conditions) {
    public record Condition(String name, String source, Compiled<Requirement> requirement) {
        /// The names of the facts that it reads.
        public List<String> facts() {
            return compiled().map(Requirement::facts).orElse(List.of());
        }

        public boolean mayBeSlow() {
            return compiled().filter(Requirement::mayBeSlow).isPresent();
        }

        /// One that does not compile needs nothing to fail.
        public boolean readsOnly(Set<String> arguments, boolean groups) {
            return compiled().map(it -> it.readsOnly(arguments, groups)).orElse(true);
        }

        private Optional<Requirement> compiled() {
            try {
                return Optional.of(requirement.get());
            } catch (PolicyException blocksWhenEvaluated) {
                return Optional.empty();
            }
        }
    }

    static Terms compile(String agent, Grant grant, Programs programs) {
        return new Terms(
                grant,
                Relation.grant(agent, grant.getServer(), grant.getTool()),
                grant.getConditionsList().stream()
                        .map(condition -> new Condition(
                                condition.getName(),
                                condition.getRequire(),
                                programs.condition(condition.getRequire())))
                        .toList());
    }
}
