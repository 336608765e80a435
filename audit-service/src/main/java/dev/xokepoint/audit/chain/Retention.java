package dev.xokepoint.audit.chain;

import dev.xokepoint.proto.audit.v1.Checkpoint;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/// Deletes old commits, and signs for what it took, so that the chains still verify.
public final class Retention {
    private Retention() {}

    /// It blocks, and needs a transaction, which keeps the deletion and its signatures together.
    public static void prune(Connection database, Seals seals, Instant before) throws SQLException {
        // A commit that was made to look old earns no signature, so its loss is found.
        var last = before.truncatedTo(ChronoUnit.MICROS)
                .minus(1, ChronoUnit.MICROS)
                .atOffset(ZoneOffset.UTC);
        for (Checkpoint.Builder end : Chains.ends(database, seals, OffsetDateTime.MIN, last)) {
            Checkpoints.save(database, seals.sign(end.setPruned(true)));
        }
        try (var delete = database.prepareStatement("select delete_before(?)")) {
            delete.setObject(1, last.plus(1, ChronoUnit.MICROS));
            delete.execute();
        }
    }
}
