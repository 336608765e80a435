package dev.xokepoint.database;

import dev.xokepoint.kit.Role;
import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import dev.xokepoint.kit.Words;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.postgresql.ds.PGSimpleDataSource;

/// A service's own schema in PostgreSQL, named for the service.
public final class Database {
    private Database() {}

    /// Applies the migrations in `db/<service>` and returns unpooled connections to the schema.
    public static DataSource open(Settings settings, Role service) {
        var source = new PGSimpleDataSource();
        try {
            source.setUrl(settings.require("DATABASE_URL"));
        } catch (IllegalArgumentException e) {
            // The driver's message repeats the URL, which may hold a password.
            throw new StartException(
                    Settings.PREFIX + "DATABASE_URL must look like jdbc:postgresql://host:5432/xokepoint.");
        }
        if (!Set.of("require", "verify-ca", "verify-full").contains(String.valueOf(source.getSslMode()))
                && !source.isSsl()) {
            Stream.of(source.getServerNames()).forEach(host -> settings.requireProtected("DATABASE_URL", host));
        }
        settings.find("DATABASE_USER").ifPresent(source::setUser);
        settings.find("DATABASE_PASSWORD").ifPresent(source::setPassword);
        source.setApplicationName("xokepoint-" + service.word());
        source.setCurrentSchema(service.word());
        source.setConnectTimeout(5);
        source.setTcpKeepAlive(true);
        // A commit must be durable when it returns, whatever the server's default.
        source.setOptions("-c synchronous_commit=on");
        try {
            Flyway.configure()
                    .dataSource(source)
                    .schemas(service.word())
                    .locations("classpath:db/" + service.word())
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            throw new StartException("Cannot prepare the database: " + Words.of(e), e);
        }
        source.setSocketTimeout(30);
        return source;
    }
}
