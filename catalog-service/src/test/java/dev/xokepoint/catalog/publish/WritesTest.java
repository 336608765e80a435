package dev.xokepoint.catalog.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.ItemMap;
import dev.xokepoint.json.Json;
import dev.xokepoint.policy.relations.Fences;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.catalog.v1.Fence;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WritesTest {
    private static final Item.StoreId STORE = new Item.StoreId("store", "model");
    private static final Position LIVE = new Position("revision:10.7.settled", 3, 9);

    @Test
    void betweenAnyTwoWritesTheStoreHoldsPartOfOnePolicyUnderItsOwnSnapshot() {
        var random = new Random(3);
        for (int round = 0; round < 200; round++) {
            ItemMap before = policy(random);
            ItemMap after = policy(random);
            Draft draft = replacing(before, after);
            Set<Tuple> oldTuples = tuples(before);
            Set<Tuple> newTuples = tuples(after);
            Map<Relation, Tuple> store = new HashMap<>();
            oldTuples.forEach(tuple -> store.put(tuple.key(), tuple));
            boolean newSnapshot = random.nextBoolean();

            List<Write> writes = Writes.change(STORE, LIVE, 100, draft.edits(), newSnapshot);

            String fence = LIVE.fence();
            for (Write write : writes) {
                assertThat(write.predecessor()).isEqualTo(fence);
                assertThat(Fences.parse(write.fence()).getSerial())
                        .isGreaterThan(Fences.parse(fence).getSerial());
                fence = write.fence();
                applyStrictly(write, store);
                Fence now = Fences.parse(fence);
                boolean switched = write.change() > LIVE.change();
                assertThat(now.getSnapshot() != 7).isEqualTo(switched && newSnapshot);
                assertThat((switched ? newTuples : oldTuples).containsAll(store.values()))
                        .isTrue();
                assertThat(now.getSettled()).isEqualTo(write.equals(writes.getLast()));
            }
            assertThat(new HashSet<>(store.values())).isEqualTo(newTuples);
            assertThat(writes.getLast().change()).isEqualTo(LIVE.change() + 1);
        }
    }

    @Test
    void aSuccessionNamesEveryRelationThatTheWritesRemove() {
        var random = new Random(4);
        var next = new Position("revision:100.7.settled", 4, 100);
        Set<Boolean> given = new HashSet<>();
        for (int round = 0; round < 200; round++) {
            Draft draft = replacing(withConsentsAndGroups(random), withConsentsAndGroups(random));
            List<Relation> removed = Writes.change(STORE, LIVE, 100, Tuple.editsOf(draft), false).stream()
                    .flatMap(write -> write.removals().stream())
                    .toList();

            var succession = Successions.between(LIVE, next, draft);

            given.add(succession.isPresent());
            assertThat(succession.isPresent()).isEqualTo(removed.size() <= 98);
            succession.ifPresent(told -> {
                assertThat(told.getEarlierSerial()).isEqualTo(10);
                assertThat(told.getWithdrawnList())
                        .map(gone -> new Relation(gone.getUser(), gone.getRelation(), gone.getObject()))
                        .containsExactlyInAnyOrderElementsOf(removed);
            });
        }
        assertThat(given).hasSize(2);
    }

    @Test
    void onlyOneWholeChangeHasASuccession() {
        var nothing = new Draft(new ItemMap());
        var next = new Position("revision:100.7.settled", 4, 100);

        assertThat(Successions.between(LIVE, next, nothing)).isPresent();
        assertThat(Successions.between(LIVE, new Position("revision:200.7.settled", 5, 200), nothing))
                .isEmpty();
        assertThat(Successions.between(LIVE, new Position("revision:100.7.unsettled", 4, 100), nothing))
                .isEmpty();
        assertThat(Successions.between(new Position("revision:99.7.unsettled", 3, 9), next, nothing))
                .isEmpty();
    }

    @Test
    void aSmallChangeIsOneWriteAndANewExpiryIsTwo() {
        var alice = new Item.Delegation("a", "local/alice", null);
        var items = new ItemMap();
        items.set(alice.key(), alice);
        var swap = new Draft(items);
        swap.remove(alice.key());
        swap.put(new Item.Delegation("a", "local/bob", null));
        var expiry = new Draft(items);
        expiry.put(new Item.Delegation("a", "local/alice", Instant.EPOCH));

        assertThat(Writes.change(STORE, LIVE, 100, swap.edits(), false))
                .extracting(Write::fence)
                .containsExactly("revision:100.7.settled");
        assertThat(Writes.change(STORE, LIVE, 100, expiry.edits(), false))
                .extracting(Write::fence)
                .containsExactly("revision:100.7.unsettled", "revision:101.7.settled");
        assertThat(Parts.changedBy(swap)).isEmpty();
    }

    @Test
    void aNewStoreStartsWithOnlyTheMarkerAndAnUnsettledFence() {
        ItemMap items = policy(new Random(5));
        Map<Relation, Tuple> store = new HashMap<>();

        List<Write> writes = Writes.fill(STORE, 1, 100, items.all());

        assertThat(writes.getFirst())
                .isEqualTo(new Write(
                        STORE,
                        "",
                        "revision:100.100.unsettled",
                        1,
                        List.of(),
                        List.of(new Tuple(Fences.MARKER, null))));
        writes.stream().skip(1).forEach(write -> applyStrictly(write, store));
        assertThat(new HashSet<>(store.values())).isNotEmpty().isEqualTo(tuples(items));
        assertThat(writes.getLast().fence()).endsWith(".100.settled");
    }

    @Test
    void aPlanSurvivesBeingStored() {
        var json = Json.TRUSTED.mapper();
        List<Item> items = policy(new Random(5)).all();

        assertThat(items)
                .isNotEmpty()
                .allMatch(item -> item.equals(json.readValue(
                        json.writeValueAsString(item), item.key().kind().type())));
        assertThat(Writes.fill(STORE, 1, 100, items))
                .allMatch(write -> write.equals(json.readValue(json.writeValueAsString(write), Write.class)));
    }

    /// What OpenFGA demands of a Write in strict mode.
    private static void applyStrictly(Write write, Map<Relation, Tuple> store) {
        assertThat(write.removals().size() + write.additions().size()).isLessThanOrEqualTo(98);
        assertThat(write.additions()).noneMatch(tuple -> store.containsKey(tuple.key()));
        write.removals().forEach(key -> assertThat(store.remove(key)).isNotNull());
        write.additions()
                .forEach(tuple -> assertThat(store.put(tuple.key(), tuple)).isNull());
    }

    private static Set<Tuple> tuples(ItemMap items) {
        return items.all().stream().flatMap(item -> Tuple.of(item).stream()).collect(Collectors.toSet());
    }

    private static Draft replacing(ItemMap before, ItemMap after) {
        var draft = new Draft(before);
        before.all().forEach(item -> draft.remove(item.key()));
        after.all().forEach(draft::put);
        return draft;
    }

    private static ItemMap withConsentsAndGroups(Random random) {
        ItemMap items = policy(random);
        String name = "local/" + random.nextInt(2);
        Instant expires = Instant.ofEpochSecond(random.nextInt(3));
        List.of(new Item.GroupDelegation("a", name, expires), new Item.Consent("a", name, Instant.EPOCH))
                .forEach(item -> items.set(item.key(), item));
        return items;
    }

    private static ItemMap policy(Random random) {
        var items = new ItemMap();
        int size = 1 + random.nextInt(random.nextBoolean() ? 5 : 300);
        for (int i = 0; i < size; i++) {
            Instant expires = random.nextBoolean() ? null : Instant.ofEpochSecond(random.nextInt(3));
            var ids = IntStream.range(0, random.nextInt(4))
                    .mapToObj(_ -> "id" + random.nextInt(5))
                    .toList();
            Item item = random.nextBoolean()
                    ? new Item.Delegation("a", "local/" + random.nextInt(size), expires)
                    : new Item.Grant(
                            "a",
                            "s",
                            "t" + random.nextInt(size),
                            new TreeMap<>(Map.of("repo", Item.Resources.of(ids))),
                            List.of(),
                            expires);
            items.set(item.key(), item);
        }
        return items;
    }
}
