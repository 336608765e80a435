package dev.xokepoint.console.web;

import dev.xokepoint.catalog.admin.AdminServer;
import dev.xokepoint.catalog.admin.Routes;
import dev.xokepoint.json.Json;
import io.micronaut.context.annotation.Requires;
import io.micronaut.core.annotation.Order;
import io.micronaut.core.order.Ordered;
import io.micronaut.http.HttpHeaders;
import io.micronaut.http.HttpMethod;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.MutableHttpResponse;
import io.micronaut.http.annotation.ResponseFilter;
import io.micronaut.http.annotation.ServerFilter;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/// Gives every answer of the console its protective headers, and shows the admin API's errors as pages.
@ServerFilter(ServerFilter.MATCH_ALL_PATTERN)
@Order(Ordered.HIGHEST_PRECEDENCE)
@Requires(env = AdminServer.ENVIRONMENT)
final class Finish {
    private static final Map<CharSequence, CharSequence> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "X-Frame-Options",
            "DENY",
            "Referrer-Policy",
            "same-origin",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin");

    @ResponseFilter
    MutableHttpResponse<?> finish(HttpRequest<?> request, MutableHttpResponse<?> response) {
        if (!Routes.isConsoles(request)) {
            return response;
        }
        var shown = response.code() >= 400 && response.body() instanceof byte[] json
                ? failure(request, response.status(), Json.TRUSTED.mapper().readTree(json))
                : response;
        if (!shown.getHeaders().contains(HttpHeaders.CACHE_CONTROL)) {
            shown.header(HttpHeaders.CACHE_CONTROL, "no-store");
        }
        return shown.headers(HEADERS);
    }

    private static MutableHttpResponse<?> failure(HttpRequest<?> request, HttpStatus status, JsonNode error) {
        Visit visit = request.getAttribute(Guard.VISIT, Visit.class).orElse(null);
        boolean noPage =
                status == HttpStatus.NOT_FOUND && error.path("error").asString().contains("no such route");
        var failure = new Failure(
                status,
                noPage ? "The console has no such page." : error.path("error").asString(),
                error.path("mistakes")
                        .valueStream()
                        .map(mistake -> mistake.path("message").asString())
                        .toList());
        if (status == HttpStatus.UNAUTHORIZED && !request.getPath().equals(Links.SIGN_IN)) {
            boolean returns = request.getMethod() == HttpMethod.GET
                    && !Html.isPart(request)
                    && !request.getPath().startsWith(Links.SIGN_IN);
            String why = failure.message().isEmpty() ? "" : returns || Html.isPart(request) ? "session" : "link";
            return Html.redirect(
                    request, Links.of(Links.SIGN_IN, "next", returns ? Links.own(request) : "", "ended", why));
        }
        if (Html.isPart(request)) {
            return Html.render("parts/failure", Map.of("failure", failure)).status(status);
        }
        return (visit == null
                        ? Html.render("strangersFailure", Map.of("failure", failure))
                        : visit.page("failure", failure))
                .status(status);
    }
}
