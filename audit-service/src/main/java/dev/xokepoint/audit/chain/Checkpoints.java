package dev.xokepoint.audit.chain;

import com.google.protobuf.ByteString;
import dev.xokepoint.proto.audit.v1.Checkpoint;
import dev.xokepoint.records.Micros;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/// The `checkpoints` table: for each writer, how far its chain reaches and how much of it retention took.
public final class Checkpoints {
    private Checkpoints() {}

    public static void save(Connection database, Checkpoint checkpoint) throws SQLException {
        try (var upsert = database.prepareStatement("""
                insert into checkpoints values (?, ?, ?, ?, ?, ?) on conflict (writer, pruned) do update
                set number = excluded.number, time_micros = excluded.time_micros, seal = excluded.seal, signature = excluded.signature
                where checkpoints.number < excluded.number""")) {
            upsert.setObject(1, UUID.fromString(checkpoint.getWriter()));
            upsert.setBoolean(2, checkpoint.getPruned());
            upsert.setLong(3, checkpoint.getNumber());
            upsert.setLong(4, checkpoint.getTimeMicros());
            upsert.setBytes(5, checkpoint.getSeal().toByteArray());
            upsert.setBytes(6, checkpoint.getSignature().toByteArray());
            upsert.executeUpdate();
        }
    }

    public static List<Checkpoint> all(Connection database) throws SQLException {
        List<Checkpoint> all = new ArrayList<>();
        try (var select = database.prepareStatement("select * from checkpoints order by time_micros");
                var rows = select.executeQuery()) {
            while (rows.next()) {
                all.add(Checkpoint.newBuilder()
                        .setWriter(rows.getString("writer"))
                        .setPruned(rows.getBoolean("pruned"))
                        .setNumber(rows.getLong("number"))
                        .setTimeMicros(rows.getLong("time_micros"))
                        .setSeal(ByteString.copyFrom(rows.getBytes("seal")))
                        .setSignature(ByteString.copyFrom(rows.getBytes("signature")))
                        .build());
            }
        }
        return all;
    }

    /// Signs for what a process committed after its last checkpoint and before it crashed. It needs a transaction.
    public static void recover(Connection database, Seals seals) throws SQLException {
        long newest = all(database).stream()
                .filter(seals::signed)
                .mapToLong(Checkpoint::getTimeMicros)
                .max()
                .orElse(0);
        var from = Micros.instant(newest).atOffset(ZoneOffset.UTC).minusMinutes(1);
        for (Checkpoint.Builder end : Chains.ends(database, seals, from, OffsetDateTime.MAX)) {
            save(database, seals.sign(end));
        }
    }

    public static Checkpoint.Builder at(Link link, ByteString seal) {
        return Checkpoint.newBuilder()
                .setWriter(link.writer().toString())
                .setNumber(link.number())
                .setTimeMicros(link.timeMicros())
                .setSeal(seal);
    }
}
