package dev.xokepoint.audit.commit;

import dev.xokepoint.audit.chain.Retention;
import dev.xokepoint.audit.chain.Seals;
import dev.xokepoint.audit.follow.Bookmark;
import dev.xokepoint.audit.store.Store;
import dev.xokepoint.audit.tally.Problems;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/// Deletes what is no longer kept: fine tallies and, if there is a retention, records.
public final class Expiry {
    private final Store store;
    private final Seals seals;
    private final InstantSource clock;
    private final Optional<Duration> retention;
    private final Optional<Bookmark> export;
    private Instant lastHour = Instant.EPOCH;

    public Expiry(
            Store store, Seals seals, InstantSource clock, Optional<Duration> retention, Optional<Bookmark> export) {
        this.store = store;
        this.seals = seals;
        this.clock = clock;
        this.retention = retention;
        this.export = export;
    }

    /// Does nothing if it has succeeded in this hour.
    public void run() {
        Instant hour = clock.instant().truncatedTo(ChronoUnit.HOURS);
        if (hour.isAfter(lastHour)) {
            Instant keptFrom = retention
                    .map(age -> store.transaction(database -> prune(database, hour.minus(age))))
                    .orElse(Instant.EPOCH);
            store.transaction(database -> {
                // The tally writes to the same row, which at a higher level would fail this.
                try (var level = database.createStatement()) {
                    level.execute("set transaction isolation level read committed");
                }
                Problems.forget(database, hour, keptFrom);
                return true;
            });
            lastHour = hour;
        }
    }

    /// It cuts at a whole hour, as the tallies can, and waits for the export.
    private Instant prune(Connection database, Instant old) throws SQLException {
        Optional<Instant> unsent = export.isPresent() ? export.get().oldestUnread(database) : Optional.empty();
        Instant before = unsent.filter(old::isAfter).orElse(old).truncatedTo(ChronoUnit.HOURS);
        Retention.prune(database, seals, before);
        return before;
    }
}
