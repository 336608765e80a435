package dev.xokepoint.catalog.admin;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.FORBIDDEN;

import dev.xokepoint.catalog.access.Administrators.Holder;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.kit.Words;
import io.micronaut.http.HttpRequest;
import io.micronaut.web.router.RouteAttributes;

/// What a request's route says of who may use it. The admin API and the console share the port, and these rules.
public final class Routes {
    private Routes() {}

    /// A request with no route gets a 404 or a 405, in the form that its path suggests.
    public static boolean isConsoles(HttpRequest<?> request) {
        return RouteAttributes.getRouteInfo(request)
                .map(route -> route.getAnnotationMetadata().hasStereotype(OfConsole.class))
                .orElseGet(() -> !request.getPath().matches("(?s)/(api/|health|\\.well-known/).*"));
    }

    public static void requireRole(HttpRequest<?> request, Holder holder) {
        AdminRole needed = RouteAttributes.getRouteInfo(request)
                .map(route -> route.getAnnotationMetadata()
                        .enumValue(Needs.class, AdminRole.class)
                        .orElse(AdminRole.ADMIN))
                .orElse(AdminRole.VIEWER);
        if (!holder.role().includes(needed)) {
            throw FORBIDDEN.because("This needs the role " + Words.of(needed) + ", and " + holder.who()
                    + " has the role " + Words.of(holder.role()) + ".");
        }
    }
}
