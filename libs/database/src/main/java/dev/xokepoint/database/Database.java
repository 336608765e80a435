package dev.xokepoint.database;

import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import javax.sql.DataSource;

/// A service's own schema in PostgreSQL, named for the service.
public final class Database {
    private Database() {}

    /// Applies the migrations in `db/<service>` and returns unpooled connections to the schema.
    public static DataSource open(Settings settings, Role service) {
        new Schema(settings, service).migrate();
        var source = Connections.to(settings, service.word());
        source.setSocketTimeout(30);
        return source;
    }
}
