package dev.xokepoint.cli.serve;

import dev.xokepoint.kit.Settings;
import dev.xokepoint.kit.telemetry.Readiness;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;

/// Fails unless a service's database takes a new connection and would take a write.
record DatabaseProbe(Settings settings) {
    CompletableFuture<?> run() {
        return CompletableFuture.runAsync(this::connect, Thread::startVirtualThread);
    }

    private void connect() {
        var login = new Properties();
        settings.find("DATABASE_USER").ifPresent(user -> login.setProperty("user", user));
        settings.find("DATABASE_PASSWORD").ifPresent(password -> login.setProperty("password", password));
        login.setProperty("connectTimeout", Long.toString(Readiness.PATIENCE.toSeconds()));
        login.setProperty("socketTimeout", Long.toString(Readiness.PATIENCE.toSeconds()));
        try (Connection connection = DriverManager.getConnection(settings.require("DATABASE_URL"), login);
                var query = connection.prepareStatement("show transaction_read_only");
                var readOnly = query.executeQuery()) {
            if (!readOnly.next() || readOnly.getBoolean(1)) {
                throw new IllegalStateException("it is read-only");
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
