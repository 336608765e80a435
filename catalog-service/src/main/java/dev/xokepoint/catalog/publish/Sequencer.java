package dev.xokepoint.catalog.publish;

import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.policy.relations.Fences;
import dev.xokepoint.policy.relations.Model;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// Gets Writes into OpenFGA in their order. It exists only while its connection holds the publishing lock.
final class Sequencer {
    static final String MODEL_DIGEST = Credentials.digest(Model.json());

    private static final Logger log = LoggerFactory.getLogger(Sequencer.class);

    private final Handle connection;
    private final History history;
    private final Live live;
    private final OpenFga openFga;
    private final Publisher.Identity identity;
    private final InstantSource clock;

    Sequencer(Handle connection, Live live, OpenFga openFga, Publisher.Identity identity, InstantSource clock) {
        this.connection = connection;
        this.history = new History(connection);
        this.live = live;
        this.openFga = openFga;
        this.identity = identity;
        this.clock = clock;
    }

    /// Commits the plan for a draft of the live, settled state, and returns its Writes.
    List<Write> promise(Author author, Draft draft) {
        Position position = history.position();
        var store = Objects.requireNonNull(draft.installation()).store();
        boolean newSnapshot = !Parts.changedBy(draft).isEmpty();
        var writes = Writes.change(
                store, position, serialAfter(List.of(position.fence()), clock), Tuple.editsOf(draft), newSnapshot);
        history.commit(author, clock.instant(), draft.edits(), writes);
        return writes;
    }

    /// Sends what [#promise] has just planned. The store is not asked first: a Write fails unless it is as planned.
    void keep(List<Write> promised) {
        if (!send(promised, 0)) {
            settle();
        }
    }

    /// Makes the store hold every promised change, under a settled fence.
    void settle() {
        if (!resume()) {
            rebuild();
            if (!resume()) {
                throw new StoreException("a new store did not take its Writes", "");
            }
        }
    }

    /// False if the store is lost: it is at no fence of the plan, or lacks what its fence promises.
    private boolean resume() {
        List<Write> planned = history.plannedWrites();
        if (!planned.isEmpty()) {
            return send(planned, landed(planned));
        }
        Position position = live.catchUp(connection);
        Item.Installation installation = live.held().installation();
        return installation != null
                && installation.modelDigest().equals(MODEL_DIGEST)
                && fenceOf(installation.store()).equals(position.fence());
    }

    /// How many of the Writes are in the store, or -1 if it is at no fence of theirs.
    private int landed(List<Write> planned) {
        return Stream.concat(
                        Stream.of(planned.getFirst().predecessor()),
                        planned.stream().map(Write::fence))
                .toList()
                .indexOf(fenceOf(planned.getFirst().store()));
    }

    private boolean send(List<Write> planned, int from) {
        for (int done = from; done >= 0; ) {
            if (done > 0) {
                history.written(planned.get(done - 1));
                live.catchUp(connection);
            }
            if (done == planned.size()) {
                return true;
            }
            // A Write that timed out earlier may have landed since.
            int next = openFga.send(planned.get(done)) ? done + 1 : landed(planned);
            done = next > done ? next : -1;
        }
        return false;
    }

    private String fenceOf(Item.StoreId store) {
        return String.join(" ", openFga.fences(store.store()));
    }

    /// Plans a new store with every promised change. Nobody knows what the old one holds, so it is not mended.
    private void rebuild() {
        String name = history.storeName();
        List<String> used = new ArrayList<>(openFga.retire(name));
        Position position = live.catchUp(connection);
        if (position.change() > 0) {
            log.warn("The OpenFGA store does not match the catalog, so it is being rebuilt");
        }
        used.addAll(history.fences());
        long last = history.lastChange();
        var promised = new Draft(live.held());
        history.edits(position.change(), last).forEach(edit -> promised.set(edit.key(), edit.after()));

        var store = openFga.create(name);
        var draft = new Draft(promised);
        draft.put(identity.at(store));
        var writes = Writes.fill(store, last + 1, serialAfter(used, clock), Tuple.holdersIn(draft));
        history.commit(
                new Author(Author.SELF, last == 0 ? "install" : "rebuild"), clock.instant(), draft.edits(), writes);
    }

    /// Serials follow the clock, in microseconds, so that a restored database does not use one again.
    static long serialAfter(List<String> fences, InstantSource clock) {
        long serial = ChronoUnit.MICROS.between(Instant.EPOCH, clock.instant());
        for (String fence : fences) {
            try {
                serial = Math.max(serial, Fences.parse(fence).getSerial());
            } catch (IllegalArgumentException notOurs) {
                // It names no serial.
            }
        }
        return serial + 1;
    }
}
