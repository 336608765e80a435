package dev.xokepoint.audit.chain;

import dev.xokepoint.proto.audit.v1.Checkpoint;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/// Deletes old commits, and signs for what it took, so that the chains still verify.
public final class Retention {
    private Retention() {}

    /// It blocks, and needs a transaction, which keeps the deletion and its signatures together.
    public static void prune(Connection database, Seals seals, Instant before) throws SQLException {
        Map<UUID, Checkpoint.Builder> last = new HashMap<>();
        Chains.read(database, before, (link, seal) -> {
            // A commit that was made to look old earns no signature, so its loss is found.
            if (seals.of(link).equals(seal)) {
                last.put(link.writer(), Checkpoints.at(link, seal).setPruned(true));
            }
        });
        for (Checkpoint.Builder checkpoint : last.values()) {
            Checkpoints.save(database, seals.sign(checkpoint));
        }
        try (var delete = database.prepareStatement("select delete_before(?)")) {
            delete.setObject(1, before.atOffset(ZoneOffset.UTC));
            delete.execute();
        }
    }
}
