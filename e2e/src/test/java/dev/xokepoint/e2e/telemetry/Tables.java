package dev.xokepoint.e2e.telemetry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xokepoint.cli.stores.OpenFga;
import dev.xokepoint.cli.stores.Postgres;
import dev.xokepoint.e2e.harness.Instance;
import dev.xokepoint.e2e.harness.Trail;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/// Reads whatever an instance has in PostgreSQL.
final class Tables {
    private Tables() {}

    /// Every value of every table of both databases. A `bytea` is given as its bytes, not in hex.
    static String of(Instance instance) throws IOException, SQLException {
        var text = new StringBuilder();
        for (String database : List.of(Postgres.XOKEPOINT, OpenFga.NAME)) {
            try (Connection connection = Trail.connect(instance.data(), database)) {
                for (String table : values(connection, """
                        select format('%I.%I', schemaname, tablename) from pg_tables
                        where schemaname not in ('pg_catalog', 'information_schema')""")) {
                    values(connection, "select * from " + table)
                            .forEach(value -> text.append(value).append('\n'));
                }
            }
        }
        return text.toString();
    }

    private static List<String> values(Connection connection, String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (var statement = connection.createStatement();
                var rows = statement.executeQuery(query)) {
            while (rows.next()) {
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    Object value = rows.getObject(i);
                    values.add(value instanceof byte[] bytes ? new String(bytes, ISO_8859_1) : String.valueOf(value));
                }
            }
        }
        return values;
    }
}
