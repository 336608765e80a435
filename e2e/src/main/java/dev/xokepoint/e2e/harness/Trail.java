package dev.xokepoint.e2e.harness;

import dev.xokepoint.cli.stores.Postgres;
import dev.xokepoint.database.Database;
import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.proto.audit.v1.Decision;
import dev.xokepoint.proto.audit.v1.Entries;
import dev.xokepoint.records.Decisions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import javax.sql.DataSource;

/// Counts an instance's records in PostgreSQL itself.
public final class Trail {
    /// `letThrough` counts the decisions that were ALLOW or WOULD_DENY.
    public record Counts(long decisions, long letThrough, long outcomes) {}

    private final Instance instance;
    private Counts counts = new Counts(0, 0, 0);
    private long lastCommit;

    public Trail(Instance instance) {
        this(instance, 0);
    }

    /// Counts only what follows that commit.
    public Trail(Instance instance, long lastCommit) {
        this.instance = instance;
        this.lastCommit = lastCommit;
    }

    /// All so far. It reads only the commits that it has not seen.
    public Counts count() throws IOException, SQLException {
        try (Connection connection = connect(instance)) {
            return count(connection);
        }
    }

    public Counts count(Connection connection) throws IOException, SQLException {
        try (var select =
                connection.prepareStatement("select id, entries from audit.commits where id > ? order by id")) {
            select.setLong(1, lastCommit);
            try (var rows = select.executeQuery()) {
                while (rows.next()) {
                    lastCommit = rows.getLong(1);
                    Entries entries = Entries.parseFrom(rows.getBytes(2));
                    long letThrough = entries.getDecisionsList().stream()
                            .filter(decision -> Decisions.runs(decision.getVerdict()))
                            .count();
                    counts = new Counts(
                            counts.decisions() + entries.getDecisionsCount(),
                            counts.letThrough() + letThrough,
                            counts.outcomes() + entries.getOutcomesCount());
                }
            }
        }
        return counts;
    }

    /// What each agent was told, by reference code, in the instance with this data folder.
    public static Map<String, Decision> decisions(Path data) throws IOException, SQLException {
        Map<String, Decision> told = new HashMap<>();
        try (Connection connection = connect(data, Postgres.XOKEPOINT);
                var select = connection.prepareStatement("select entries from audit.commits");
                var rows = select.executeQuery()) {
            while (rows.next()) {
                Entries entries = Entries.parseFrom(rows.getBytes(1));
                entries.getDecisionsList().forEach(each -> told.putIfAbsent(each.getReferenceCode(), each));
                entries.getRefusalsList().forEach(each -> told.put(each.getReferenceCode(), each));
            }
        }
        return told;
    }

    public static Connection connect(Instance instance) throws IOException, SQLException {
        return connect(instance.data(), Postgres.XOKEPOINT);
    }

    public static Connection connect(Path data, String database) throws IOException, SQLException {
        return DriverManager.getConnection(url(data, database), database, password(data, database));
    }

    /// The one number that a query gives.
    public static long number(Instance instance, String sql) throws IOException, SQLException {
        try (Connection connection = connect(instance)) {
            return number(connection, sql);
        }
    }

    public static long number(Connection connection, String sql) throws SQLException {
        try (var select = connection.prepareStatement(sql);
                var row = select.executeQuery()) {
            row.next();
            return row.getLong(1);
        }
    }

    /// The trail as another audit process would open it.
    public static DataSource database(Instance instance) throws IOException {
        return Database.open(
                new Settings(Map.of(
                        "XOKEPOINT_DATABASE_URL", url(instance.data(), Postgres.XOKEPOINT),
                        "XOKEPOINT_DATABASE_USER", Postgres.XOKEPOINT,
                        "XOKEPOINT_DATABASE_PASSWORD", password(instance.data(), Postgres.XOKEPOINT))),
                Role.AUDIT);
    }

    public static String key(Instance instance) throws IOException {
        return Files.readString(instance.data().resolve("secrets/audit-key")).strip();
    }

    private static String url(Path data, String database) throws IOException {
        return "jdbc:postgresql://127.0.0.1:"
                + Files.readAllLines(data.resolve("postgres/postmaster.pid")).get(3) + "/" + database;
    }

    private static String password(Path data, String database) throws IOException {
        return Files.readString(data.resolve("secrets/" + database + "-password"))
                .strip();
    }
}
