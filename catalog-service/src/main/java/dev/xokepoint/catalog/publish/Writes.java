package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.items.Edit;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Item.StoreId;
import dev.xokepoint.policy.relations.Fences;
import dev.xokepoint.policy.relations.Relation;
import dev.xokepoint.proto.catalog.v1.Fence;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Plans the Writes of one change: removals, then the snapshot, then additions. So between any two of
/// them the store holds part of the old policy under the old snapshot, or part of the new under the new.
final class Writes {
    /// OpenFGA takes 100, and the fences are two of them.
    static final int MAX_TUPLES = 98;

    private final StoreId store;
    private final List<Write> planned = new ArrayList<>();
    private final Set<Relation> removals = new LinkedHashSet<>();
    private final List<Tuple> additions = new ArrayList<>();
    private String predecessor;
    private long serial;
    private long snapshot;
    private long change;

    private Writes(StoreId store, String predecessor, long serial, long snapshot, long change) {
        this.store = store;
        this.predecessor = predecessor;
        this.serial = serial;
        this.snapshot = snapshot;
        this.change = change;
    }

    /// For the change that follows the settled one at `live`. Its serials start at `serial`.
    static List<Write> change(StoreId store, Position live, long serial, List<Edit> edits, boolean newSnapshot) {
        var writes = new Writes(
                store, live.fence(), serial, Fences.parse(live.fence()).getSnapshot(), live.change());
        edits.stream().flatMap(Tuple::removedBy).forEach(writes::remove);
        writes.change++;
        if (newSnapshot) {
            writes.snapshot = writes.serial;
        }
        edits.stream().flatMap(Tuple::addedBy).forEach(writes::add);
        return writes.settle();
    }

    /// For an empty store. The first Write holds no relation, and the marker keeps it from landing twice.
    static List<Write> fill(StoreId store, long change, long serial, List<Item> items) {
        var writes = new Writes(store, "", serial, serial, change);
        writes.add(new Tuple(Fences.MARKER, null));
        writes.cut(false);
        items.forEach(item -> Tuple.of(item).forEach(writes::add));
        return writes.settle();
    }

    private void remove(Tuple tuple) {
        if (removals.size() == MAX_TUPLES) {
            cut(false);
        }
        removals.add(tuple.key());
    }

    private void add(Tuple tuple) {
        // One Write cannot delete and add the same key, which a new expiry needs.
        if (removals.size() + additions.size() == MAX_TUPLES || removals.contains(tuple.key())) {
            cut(false);
        }
        additions.add(tuple);
    }

    private List<Write> settle() {
        cut(true);
        return planned;
    }

    private void cut(boolean settled) {
        var fence = Fence.newBuilder().setSerial(serial++).setSnapshot(snapshot).setSettled(settled);
        String spelled = Fences.relation(fence.build()).user();
        planned.add(new Write(store, predecessor, spelled, change, List.copyOf(removals), List.copyOf(additions)));
        predecessor = spelled;
        removals.clear();
        additions.clear();
    }
}
