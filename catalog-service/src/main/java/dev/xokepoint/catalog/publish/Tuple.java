package dev.xokepoint.catalog.publish;

import com.google.common.collect.Sets;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.catalog.items.Key;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.policy.relations.Relation;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What OpenFGA holds of a delegation or a grant.
record Tuple(Relation key, @Nullable Instant expires) {
    /// A draft's edits, with those of one subject's delegation and consent made one, since they share a tuple.
    static List<Edit> editsOf(Draft draft) {
        Map<Key, Edit> merged = new LinkedHashMap<>();
        for (Edit edit : draft.edits()) {
            Key key = edit.key();
            if (key.kind() == Kind.DELEGATION || key.kind() == Kind.CONSENT) {
                merged.computeIfAbsent(
                        new Key(Kind.DELEGATION, key.owner(), key.name()),
                        shared -> new Edit(
                                shared,
                                draft.base().delegationInAll(key.owner(), key.name()),
                                draft.delegationInAll(key.owner(), key.name())));
            } else {
                merged.put(key, edit);
            }
        }
        return List.copyOf(merged.values());
    }

    /// Those of `items` that have tuples, as [#of] takes them.
    static List<Item> holdersIn(Items items) {
        var all = new Draft(new ItemMap());
        Stream.of(Kind.GRANT, Kind.GROUP_DELEGATION, Kind.DELEGATION, Kind.CONSENT)
                .forEach(kind -> items.all(kind).forEach(all::put));
        // Grants come first, so that a rebuilt store allows each subject's calls as soon as it can.
        return editsOf(all).stream()
                .map(edit -> Objects.requireNonNull(edit.after()))
                .sorted(Comparator.comparing(item -> item instanceof Item.Delegation))
                .toList();
    }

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

    /// One whose expiry changes is removed, and added again.
    static Stream<Tuple> removedBy(Edit edit) {
        return Sets.difference(of(edit.before()), of(edit.after())).stream();
    }

    static Stream<Tuple> addedBy(Edit edit) {
        return Sets.difference(of(edit.after()), of(edit.before())).stream();
    }
}
