package dev.xokepoint.console.web;

import dev.xokepoint.catalog.access.AdminUrl;
import dev.xokepoint.catalog.admin.AdminServer;
import dev.xokepoint.kit.Credentials;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.cookie.Cookie;
import io.micronaut.http.cookie.SameSite;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/// The console's cookies, which no script reads.
@Singleton
@Requires(env = AdminServer.ENVIRONMENT)
public final class Cookies {
    public static final String SESSION = "session";

    private final boolean secure;
    private final String prefix;

    Cookies(AdminUrl url) {
        secure = url.url().startsWith("https:");
        // `__Host-` stops a neighbouring host from planting one. Instances on one host differ only in their URL's port.
        prefix = (secure ? "__Host-" : "") + "xokepoint-"
                + Credentials.digest(url.url()).substring(0, 8) + "-";
    }

    public Optional<String> get(HttpRequest<?> request, String name) {
        return request.getCookies().findCookie(prefix + name).map(Cookie::getValue);
    }

    /// Lax, so that a link to a record works from a chat or a ticket.
    public Cookie of(String name, String value, Duration life) {
        return Cookie.of(prefix + name, value)
                .path("/")
                .maxAge(life)
                .httpOnly(true)
                .secure(secure)
                .sameSite(SameSite.Lax);
    }
}
