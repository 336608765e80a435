package dev.xokepoint.console.web;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.FORBIDDEN;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.UNAUTHENTICATED;

import dev.xokepoint.catalog.access.AdminUrl;
import dev.xokepoint.catalog.access.Sessions;
import dev.xokepoint.catalog.admin.AdminServer;
import dev.xokepoint.catalog.admin.Routes;
import dev.xokepoint.kit.Credentials;
import dev.xokepoint.kit.Loopback;
import dev.xokepoint.kit.Settings;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpHeaders;
import io.micronaut.http.HttpMethod;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.annotation.RequestFilter;
import io.micronaut.http.annotation.ServerFilter;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import io.micronaut.web.router.RouteAttributes;
import java.net.URI;
import java.util.Set;

/// Lets in only a signed-in administrator with the route's role, from a page of the console itself.
@ServerFilter(ServerFilter.MATCH_ALL_PATTERN)
@Requires(env = AdminServer.ENVIRONMENT)
final class Guard {
    static final String VISIT = "visit";

    private final Sessions sessions;
    private final Cookies cookies;
    private final URI url;

    Guard(Sessions sessions, Cookies cookies, AdminUrl url) {
        this.sessions = sessions;
        this.cookies = cookies;
        this.url = URI.create(url.url());
    }

    @RequestFilter
    @ExecuteOn(TaskExecutors.VIRTUAL)
    void admit(HttpRequest<?> request) {
        if (!Routes.isConsoles(request)) {
            return;
        }
        String host = header(request, HttpHeaders.HOST);
        requireOwn(host);
        boolean changes = request.getMethod() != HttpMethod.GET && request.getMethod() != HttpMethod.HEAD;
        // A cookie is also sent from the host's other ports, which SameSite does not tell apart.
        if (changes && !Set.of("http://" + host, "https://" + host).contains(header(request, HttpHeaders.ORIGIN))) {
            throw FORBIDDEN.because("This request did not come from a page of the console.");
        }
        if (RouteAttributes.getRouteInfo(request)
                .filter(route -> route.getAnnotationMetadata().hasAnnotation(Open.class))
                .isPresent()) {
            return;
        }
        String session = cookies.get(request, Cookies.SESSION).orElseThrow(() -> UNAUTHENTICATED.because(""));
        var visit = new Visit(sessions.holder(session), Credentials.digest("csrf " + session), request);
        request.setAttribute(VISIT, visit);
        if (changes && !Credentials.digest(header(request, "X-CSRF-Token")).equals(Credentials.digest(visit.csrf()))) {
            throw FORBIDDEN.because("This page is from an earlier session. Reload it.");
        }
        Routes.requireRole(request, visit.holder());
    }

    /// Another site can make its own name lead here, but cannot make a browser call it by ours, or by loopback.
    private void requireOwn(String host) {
        String name = host.replaceFirst(":\\d+$", "");
        if (!Loopback.isHost(name) && !name.equalsIgnoreCase(url.getHost())) {
            throw FORBIDDEN.because("The console is not served under this name. Its operator sets the name with "
                    + Settings.PREFIX + AdminUrl.SETTING + ".");
        }
    }

    private static String header(HttpRequest<?> request, String name) {
        return String.join(",", request.getHeaders().getAll(name));
    }
}
