package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.policy.relations.Relation;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What OpenFGA holds of a delegation or a grant.
record Tuple(Relation key, @Nullable Instant expires) {
    static Set<Tuple> of(@Nullable Item item) {
        Set<Tuple> tuples = new LinkedHashSet<>();
        if (item instanceof Item.Delegation(var agent, var subject, var until)) {
            tuples.add(new Tuple(Relation.delegation(subject, agent), until));
        } else if (item instanceof Item.GroupDelegation(var agent, var group, var until)) {
            tuples.add(new Tuple(Relation.groupDelegation(group, agent), until));
        } else if (item instanceof Item.Grant grant) {
            tuples.add(new Tuple(Relation.grant(grant.agent(), grant.server(), grant.tool()), grant.expires()));
            grant.resources().forEach((type, granted) -> {
                for (String id : granted.ids()) {
                    tuples.add(
                            new Tuple(Relation.resource(grant.agent(), grant.server(), grant.tool(), type, id), null));
                }
            });
        }
        return tuples;
    }
}
