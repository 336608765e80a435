package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.catalog.v1.Part;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/// All that a catalog of some items would publish: the parts of its snapshot, and the relations in its store.
///
/// @param relations each with its expiry, or `Instant.MAX`
public record Published(List<Part> parts, Map<Relation, Instant> relations) {
    public static Published of(List<Item> items) {
        var draft = new Draft(new ItemMap());
        Map<Relation, Instant> relations = new HashMap<>();
        items.forEach(draft::put);
        for (Item item : Tuple.holdersIn(draft)) {
            for (Tuple tuple : Tuple.of(item)) {
                relations.put(tuple.key(), Objects.requireNonNullElse(tuple.expires(), Instant.MAX));
            }
        }
        return new Published(
                Parts.changedBy(draft).values().stream()
                        .flatMap(Optional::stream)
                        .toList(),
                relations);
    }
}
