package dev.xokepoint.catalog.admin;

import dev.xokepoint.kit.Credentials;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpHeaders;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.annotation.RequestFilter;
import io.micronaut.http.annotation.ServerFilter;
import io.micronaut.http.server.annotation.PreMatching;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Closes every path but the public ones, so that a new route is closed until it is listed here.
@ServerFilter(ServerFilter.MATCH_ALL_PATTERN)
@Requires(env = AdminServer.ENVIRONMENT)
final class Authentication {
    /// The request attribute that names the administrator.
    static final String WHO = "xokepoint.who";

    private static final Set<String> PUBLIC = Set.of(PublicController.HEALTH, PublicController.JWKS);
    private static final String BEARER = "Bearer ";

    record AdminToken(String digest) {}

    private final AdminToken token;

    Authentication(AdminToken token) {
        this.token = token;
    }

    @RequestFilter
    @PreMatching
    @Nullable
    HttpResponse<?> admit(HttpRequest<?> request) {
        if (PUBLIC.contains(request.getPath())) {
            return null;
        }
        String header = request.getHeaders().getAuthorization().orElse("");
        if (header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                && Credentials.digest(header.substring(BEARER.length()).strip()).equalsIgnoreCase(token.digest())) {
            request.setAttribute(WHO, "local/admin");
            return null;
        }
        return Replies.error(HttpStatus.UNAUTHORIZED, "The admin token is missing or wrong.")
                .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
    }
}
