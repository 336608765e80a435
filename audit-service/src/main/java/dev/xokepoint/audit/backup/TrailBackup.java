package dev.xokepoint.audit.backup;

import dev.xokepoint.audit.chain.Checkpoints;
import dev.xokepoint.audit.chain.Seals;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.proto.audit.v1.Checkpoint;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/// What a backup must know of the trail, beyond its rows. Each connection works in the trail's schema.
public final class TrailBackup {
    private TrailBackup() {}

    /// A backup with the wrong key would be found useless only when it is needed.
    public static void requireKey(Connection database, Settings settings) throws SQLException {
        var seals = new Seals(settings.require("AUDIT_KEY"));
        List<Checkpoint> checkpoints = Checkpoints.all(database);
        if (!checkpoints.isEmpty() && checkpoints.stream().noneMatch(seals::signed)) {
            throw new StartException(
                    Settings.PREFIX + "AUDIT_KEY is not the key that this database's records were sealed with.");
        }
    }

    /// The months that have a partition, such as `2030-01`.
    public static List<String> months(Connection database) throws SQLException {
        List<String> months = new ArrayList<>();
        try (var select = database.prepareStatement("""
                        select replace(right(relname, 7), '_', '-') from pg_inherits join pg_class on oid = inhrelid
                        where inhparent = 'commits'::regclass order by 1""");
                var rows = select.executeQuery()) {
            while (rows.next()) {
                months.add(rows.getString(1));
            }
        }
        return months;
    }

    /// Adds the months' partitions, or merges the indexes of those that exist. The service merges only this month's.
    public static void open(Connection database, List<String> months) throws SQLException {
        try (var open = database.prepareStatement("select gin_clean_pending_list(open_month(?::timestamptz))")) {
            for (String month : months) {
                open.setString(1, month + "-01T00:00:00Z");
                open.execute();
            }
        }
    }
}
