package dev.xokepoint.catalog.publish;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.catalog.items.Items;
import dev.xokepoint.policy.relations.Relation;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TupleTest {
    private static final Item CONSENT = new Item.Consent("bot", "corp/ann", Instant.EPOCH);
    private static final Item LASTING = new Item.Delegation("bot", "corp/ann", null);
    private static final Item ENDING = new Item.Delegation("bot", "corp/ann", Instant.EPOCH);
    private static final List<List<Item>> STATES = List.of(
            List.of(),
            List.of(CONSENT),
            List.of(LASTING),
            List.of(ENDING),
            List.of(CONSENT, LASTING),
            List.of(CONSENT, ENDING));

    /// OpenFGA refuses to add a tuple twice or to remove one that is not there.
    @Test
    void aConsentAndADelegationShareOneTupleThroughEveryChange() {
        for (List<Item> from : STATES) {
            for (List<Item> to : STATES) {
                var before = new ItemMap();
                from.forEach(item -> before.set(item.key(), item));
                var draft = new Draft(before);
                from.forEach(item -> draft.remove(item.key()));
                to.forEach(draft::put);

                Set<Tuple> store = new HashSet<>(tuples(before));
                for (var edit : Tuple.editsOf(draft)) {
                    Set<Tuple> was = Tuple.of(edit.before());
                    Set<Tuple> now = Tuple.of(edit.after());
                    assertThat(Sets.difference(was, now)).allMatch(store::remove);
                    assertThat(Sets.difference(now, was)).allMatch(store::add);
                }

                Instant expires = to.equals(List.of(ENDING)) ? Instant.EPOCH : null;
                assertThat(store)
                        .isEqualTo(tuples(draft))
                        .isEqualTo(
                                to.isEmpty()
                                        ? Set.of()
                                        : Set.of(new Tuple(Relation.delegation("corp/ann", "bot"), expires)));
            }
        }
    }

    private static Set<Tuple> tuples(Items items) {
        return Tuple.holdersIn(items).stream()
                .flatMap(item -> Tuple.of(item).stream())
                .collect(Collectors.toSet());
    }
}
