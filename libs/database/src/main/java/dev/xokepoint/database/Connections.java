package dev.xokepoint.database;

import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.StartException;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.postgresql.ds.PGSimpleDataSource;

/// Reaches the PostgreSQL that the settings name.
public final class Connections {
    private Connections() {}

    /// Unpooled connections that work in one schema, which need not exist.
    public static PGSimpleDataSource to(Settings settings, String schema) {
        var source = new PGSimpleDataSource();
        try {
            source.setUrl(settings.require("DATABASE_URL"));
        } catch (IllegalArgumentException e) {
            // The driver's message repeats the URL, which may hold a password.
            throw new StartException(
                    Settings.PREFIX + "DATABASE_URL must look like jdbc:postgresql://host:5432/xokepoint.");
        }
        String mode = Objects.requireNonNullElse(source.getSslMode(), source.isSsl() ? "verify-full" : "prefer");
        if (!Set.of("require", "verify-ca", "verify-full").contains(mode)) {
            Stream.of(source.getServerNames()).forEach(host -> settings.requireProtected("DATABASE_URL", host));
        }
        settings.find("DATABASE_USER").ifPresent(source::setUser);
        settings.find("DATABASE_PASSWORD").ifPresent(source::setPassword);
        source.setApplicationName("xokepoint-" + schema);
        source.setCurrentSchema(schema);
        source.setConnectTimeout(5);
        source.setTcpKeepAlive(true);
        // A commit must be durable when it returns, whatever the server's default.
        source.setOptions("-c synchronous_commit=on");
        return source;
    }
}
