package dev.xokepoint.audit.tally;

import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.xokepoint.audit.follow.Bookmark;
import dev.xokepoint.audit.lookup.Lookup;
import dev.xokepoint.audit.lookup.Records;
import dev.xokepoint.audit.lookup.Search;
import dev.xokepoint.audit.store.Commit;
import dev.xokepoint.audit.store.Store;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.proto.audit.v1.Outcome;
import dev.xokepoint.proto.audit.v1.Reason;
import dev.xokepoint.proto.audit.v1.Record;
import dev.xokepoint.proto.pdp.v1.Verdict;
import dev.xokepoint.records.Micros;
import dev.xokepoint.records.ReferenceCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;

/// Counts records by cause, behind the commits that calls wait for. Counts and bookmark move in one transaction,
/// so each commit counts exactly once.
public final class Tallier {
    /// The most by which the PEP and the PDP can differ on when a call arrived.
    private static final long SKEW_MICROS = Counts.MINUTE_MICROS;

    private static final Duration PATIENCE = Duration.ofSeconds(1);

    /// All that is kept of a decision while its stretch is read.
    private record Decided(Cause cause, long calls, long micros, String code) {
        static Decided of(Decision call, Cause cause) {
            return new Decided(cause, 1 + call.getUnsampled(), call.getTimeMicros(), call.getReferenceCode());
        }

        void addTo(Counts counts, int sign) {
            counts.add(cause, sign * calls, micros, code);
        }
    }

    private final ReentrantLock turn = new ReentrantLock(true);
    private final Store store;
    private final Bookmark bookmark;

    public Tallier(Store store) {
        this.store = store;
        bookmark = new Bookmark(store, "tally");
    }

    /// Returns whether more commits are waiting. It lets a count that is under way end first, so that those who ask
    /// together all see the latest commits.
    public boolean countOn() {
        if (!Uninterruptibles.tryLockUninterruptibly(turn, PATIENCE)) {
            return false;
        }
        try {
            return bookmark.readOn(stretch -> store.transaction(database -> {
                count(database, stretch).save(database);
                return stretch.pass(database);
            }));
        } finally {
            turn.unlock();
        }
    }

    /// Most records are whole in their decision. The rest are put together as they stood before the stretch and
    /// after it, and the difference counts: a report can be repeated, or overtake a decision.
    private static Counts count(Connection database, Bookmark.Stretch stretch) throws SQLException {
        var counts = new Counts();
        Set<String> composite = new HashSet<>();
        List<Decided> decided = new ArrayList<>();
        long latestBlock = 0;
        for (Commit.Unread unread : stretch.commits()) {
            Entries entries = unread.read().entries();
            entries.getDecisionsList().forEach(call -> decided.add(Decided.of(call, Cause.of(call))));
            for (Decision refusal : entries.getRefusalsList()) {
                composite.add(refusal.getReferenceCode());
                if (mayYetBeDecided(refusal)) {
                    latestBlock = Math.max(latestBlock, refusal.getTimeMicros());
                }
            }
            for (Outcome outcome : entries.getOutcomesList()) {
                counts.add(
                        Cause.ofDuration(outcome), 1, Micros.of(unread.place().time()), outcome.getReferenceCode());
                if (Cause.isFailure(outcome.getKind())) {
                    composite.add(outcome.getReferenceCode());
                }
            }
        }
        long lastBlock = raiseLastBlock(database, latestBlock);
        for (Decided call : decided) {
            if (call.micros() < lastBlock + SKEW_MICROS) {
                composite.add(call.code());
            } else if (!composite.contains(call.code())) {
                call.addTo(counts, 1);
            }
        }
        // Only a damaged commit has such a code, and it must not stop the count.
        composite.removeIf(code -> ReferenceCode.parse(code).isEmpty());
        for (List<String> some : Iterables.partition(composite, Search.MAX_PAGE)) {
            var before = new Records(Set.copyOf(some));
            var after = new Records(Set.copyOf(some));
            Lookup.read(database, some, commit -> {
                if (commit.place().id() <= stretch.after()) {
                    before.add(commit);
                }
                if (commit.place().id() <= stretch.through()) {
                    after.add(commit);
                }
            });
            for (String code : some) {
                before.record(code).ifPresent(record -> add(counts, record, -1));
                after.record(code).ifPresent(record -> add(counts, record, 1));
            }
        }
        return counts;
    }

    private static void add(Counts counts, Record record, int sign) {
        if (record.hasDecision()) {
            Cause.of(record)
                    .forEach(cause -> Decided.of(record.getDecision(), cause).addTo(counts, sign));
        }
    }

    private static boolean mayYetBeDecided(Decision refusal) {
        return refusal.getVerdict() == Verdict.VERDICT_BLOCK && refusal.getReason() != Reason.REASON_SERVER_UNAVAILABLE;
    }

    /// When the latest call arrived that was blocked for want of a decision, which may yet be committed.
    private static long raiseLastBlock(Connection database, long latest) throws SQLException {
        try (var update = database.prepareStatement(
                "update tally_state set last_block = greatest(last_block, ?) returning last_block")) {
            update.setLong(1, latest);
            try (var row = update.executeQuery()) {
                row.next();
                return row.getLong(1);
            }
        }
    }
}
