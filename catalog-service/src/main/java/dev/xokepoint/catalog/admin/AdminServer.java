package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.access.AdminUrl;
import dev.xokepoint.http.HttpListener;
import dev.xokepoint.kit.Settings;
import java.util.Map;

/// Serves the admin API, and the console.
public final class AdminServer {
    public static final String ENVIRONMENT = "catalog";

    private static final int DEFAULT_MAX_CONFIG_BYTES = 64 << 20;

    private AdminServer() {}

    /// Controllers and other beans can ask for any of the `parts`.
    public static AutoCloseable start(Settings settings, Object... parts) {
        int maxBytes = settings.positive("MAX_CONFIG_BYTES", DEFAULT_MAX_CONFIG_BYTES);
        return new HttpListener(ENVIRONMENT, AdminUrl.LISTEN, AdminUrl.DEFAULT_LISTEN, maxBytes)
                .start(settings, Map.of(), parts);
    }
}
