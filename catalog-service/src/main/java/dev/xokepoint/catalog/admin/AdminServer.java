package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.access.AdminUrl;
import dev.xokepoint.http.HttpListener;
import dev.xokepoint.kit.Settings;
import java.util.Map;

/// Serves the admin API.
public final class AdminServer {
    static final String ENVIRONMENT = "catalog";

    private static final int DEFAULT_MAX_CONFIG_BYTES = 64 << 20;

    private AdminServer() {}

    public static AutoCloseable start(Settings settings, Operations operations) {
        int maxBytes = settings.positive("MAX_CONFIG_BYTES", DEFAULT_MAX_CONFIG_BYTES);
        return new HttpListener(ENVIRONMENT, AdminUrl.LISTEN, AdminUrl.DEFAULT_LISTEN, maxBytes)
                .start(
                        settings,
                        Map.of(),
                        operations,
                        AdminUrl.of(settings),
                        settings.telemetry().readiness());
    }
}
