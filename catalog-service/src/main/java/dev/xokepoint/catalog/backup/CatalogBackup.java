package dev.xokepoint.catalog.backup;

import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.catalog.items.Kind;
import dev.xokepoint.catalog.publish.OpenFga;
import dev.xokepoint.catalog.publish.Restoration;
import dev.xokepoint.catalog.secrets.MasterKey;
import dev.xokepoint.json.Json;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.InstantSource;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;

/// What a backup must know of the catalog, beyond its rows. Each connection works in the catalog's schema.
public final class CatalogBackup {
    private CatalogBackup() {}

    /// A backup with the wrong key would be found useless only when it is needed.
    public static void requireKey(Connection database, Settings settings) throws SQLException {
        var master = new MasterKey(settings);
        try (var select = database.prepareStatement("select value from item where kind = ?")) {
            select.setString(1, Kind.SIGNING_KEY.word());
            try (var rows = select.executeQuery()) {
                while (rows.next()) {
                    master.open(Json.TRUSTED
                            .mapper()
                            .readValue(rows.getString(1), Item.SigningKey.class)
                            .sealed());
                }
            }
        }
    }

    /// Makes restored rows safe to start a service on. With `OPENFGA_URL`, it also retires the store that they had.
    public static void hold(DataSource restored, Settings settings, Instant backedUp, InstantSource clock) {
        try (OpenFga openFga = settings.find("OPENFGA_URL").isPresent() ? new OpenFga(settings) : null;
                var database = Jdbi.open(restored)) {
            // Nobody knows which codes and refresh tokens have been used or revoked since.
            database.execute("delete from sign_in");
            database.execute("delete from console_session");
            Restoration.hold(database, openFga, backedUp, clock);
        } catch (JdbiException e) {
            throw new StartException("Cannot write to the database: " + Words.of(e), e);
        }
    }
}
