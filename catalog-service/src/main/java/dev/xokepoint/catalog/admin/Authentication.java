package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.access.Administrators;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Words;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpHeaders;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.annotation.RequestFilter;
import io.micronaut.http.annotation.ServerFilter;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.util.Set;

/// Closes every path but the public ones, so that a new route is an admin's alone until it says otherwise.
@ServerFilter(ServerFilter.MATCH_ALL_PATTERN)
@Requires(env = AdminServer.ENVIRONMENT)
final class Authentication {
    /// The request attributes that name the administrator, and their role.
    static final String WHO = "xokepoint.who";

    static final String ROLE = "xokepoint.role";

    private static final Set<String> PUBLIC =
            Set.of(PublicController.HEALTH, PublicController.JWKS, PublicController.RESOURCE);

    private final Administrators administrators;

    Authentication(Operations operations) {
        administrators = operations.administrators();
    }

    @RequestFilter
    @ExecuteOn(TaskExecutors.VIRTUAL)
    void admit(HttpRequest<?> request) {
        if (PUBLIC.contains(request.getPath()) || Routes.isConsoles(request)) {
            return;
        }
        var holder =
                administrators.identify(Credentials.bearer(request.getHeaders().get(HttpHeaders.AUTHORIZATION)));
        Routes.requireRole(request, holder);
        request.setAttribute(WHO, holder.who());
        request.setAttribute(ROLE, Words.of(holder.role()));
    }
}
