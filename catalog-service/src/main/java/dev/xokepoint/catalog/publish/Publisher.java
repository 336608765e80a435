package dev.xokepoint.catalog.publish;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.UNAVAILABLE;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.catalog.issuer.SigningKeys;
import dev.xokepoint.catalog.items.Draft;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.kit.Words;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/// Makes changes, one at a time across all instances.
public final class Publisher {
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(20);

    /// Longer than a bulk change takes, so that a suspension or a revocation behind one is late, and not lost.
    private static final Duration TURN_PATIENCE = Duration.ofMinutes(5);

    private static final long LOCK = 0x786f6b65_63617461L;

    /// What this instance puts into the snapshot about itself.
    public record Identity(String publicUrl, SigningKeys keys) {
        Item.Installation at(Item.StoreId store) {
            return new Item.Installation(publicUrl, store, Sequencer.MODEL_DIGEST);
        }
    }

    /// `change` is null if there was nothing to change.
    public record Published<T>(@Nullable Long change, T value) {}

    private final Jdbi database;
    private final Live live;
    private final Peers peers;
    private final OpenFga openFga;
    private final Identity identity;
    private final InstantSource clock;

    /// Those who wait here hold no connection.
    private final ReentrantLock turn = new ReentrantLock(true);

    public Publisher(Jdbi database, Live live, Peers peers, OpenFga openFga, Identity identity, InstantSource clock) {
        this.database = database;
        this.live = live;
        this.peers = peers;
        this.openFga = openFga;
        this.identity = identity;
        this.clock = clock;
    }

    /// Lets `editor` draft a change of the newest state, and returns once the change holds everywhere.
    /// If `editor` throws, nothing changes.
    public <T> Published<T> publish(Author author, BiFunction<Draft, History, T> editor) {
        Published<T> published = locked(connection -> publish(connection, author, editor));
        peers.awaitConfirmations();
        return published;
    }

    private <T> Published<T> publish(Handle connection, Author author, BiFunction<Draft, History, T> editor) {
        var sequencer = new Sequencer(connection, live, openFga, identity, clock);
        var history = new History(connection);
        String prospect = "Nothing was changed.";
        try {
            sequencer.settle();
            var draft = new Draft(live.held());
            T value = editor.apply(draft, history);
            // A file that agrees with what was changed by hand adopts those changes, which the history must show.
            boolean adopts =
                    author.means().equals(Author.APPLY) && !history.sinceApply().isEmpty();
            if (draft.edits().isEmpty() && !adopts && !live.wentBack()) {
                return new Published<>(null, value);
            }
            prospect = "The change may or may not have been saved. Repeat it to be sure.";
            List<Write> writes = sequencer.promise(author, draft);
            prospect = "The change is saved but not yet in force. It will take effect by itself on recovery.";
            sequencer.keep(writes);
            return new Published<>(writes.getLast().change(), value);
        } catch (StoreException e) {
            throw UNAVAILABLE.because("OpenFGA is unavailable (" + e.getMessage() + "). " + prospect);
        } catch (JdbiException e) {
            throw UNAVAILABLE.because("PostgreSQL is unavailable (" + Words.of(e) + "). " + prospect);
        }
    }

    /// Publishes this instance's identity, if the snapshot has another.
    void introduce() {
        publish(new Author(Author.SELF, "start"), (draft, _) -> {
            draft.put(identity.at(Objects.requireNonNull(draft.installation()).store()));
            return renewKeys(draft);
        });
    }

    void renewKeys() {
        if (!live.read(identity.keys()::due).isEmpty()) {
            publish(new Author(Author.SELF, "keys rotate"), (draft, _) -> renewKeys(draft));
        }
    }

    private boolean renewKeys(Draft draft) {
        identity.keys().due(draft).forEach(purpose -> identity.keys().rotate(draft, purpose, true));
        return true;
    }

    /// Finishes a change that was cut short, or rebuilds a lost store. It looks without the lock, so
    /// that a silent OpenFGA keeps no administrator waiting.
    void mend() {
        record Expected(Item.@Nullable Installation installation, String fence, boolean finished) {}
        Expected expected = live.readWithHistory((items, history) ->
                new Expected(items.installation(), history.position().fence(), history.writesLeft() == 0));
        var installation = expected.installation();
        boolean sound = installation != null
                && openFga.fences(installation.store().store()).equals(List.of(expected.fence()))
                && expected.finished()
                && !live.wentBack();
        if (!sound && !turn.isLocked()) {
            publish(new Author(Author.SELF, "resume"), (_, _) -> true);
        }
    }

    private <T> T locked(Function<Handle, T> work) {
        if (!Uninterruptibles.tryLockUninterruptibly(turn, TURN_PATIENCE)) {
            throw UNAVAILABLE.because("Another change is still being published. Nothing was changed.");
        }
        try (Handle connection = database.open()) {
            try {
                connection.execute(
                        "select set_config('lock_timeout', ?, true), pg_advisory_lock(?)",
                        Long.toString(LOCK_PATIENCE.toMillis()),
                        LOCK);
                return work.apply(connection);
            } finally {
                unlock(connection);
            }
        } catch (JdbiException e) {
            throw UNAVAILABLE.because("PostgreSQL is unavailable or busy (" + Words.of(e) + "). Nothing was changed.");
        } finally {
            turn.unlock();
        }
    }

    private static void unlock(Handle connection) {
        try {
            connection.execute("select pg_advisory_unlock_all()");
        } catch (JdbiException broken) {
            // The lock ends with its connection.
        }
    }
}
