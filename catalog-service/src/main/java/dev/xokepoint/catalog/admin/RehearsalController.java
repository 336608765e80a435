package dev.xokepoint.catalog.admin;

import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;

import dev.xokepoint.catalog.items.AdminRole;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.util.HashMap;
import java.util.Map;

/// From report-only to enforce. Neither route changes anything.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Needs(AdminRole.RESPONDER)
@Requires(env = AdminServer.ENVIRONMENT)
final class RehearsalController {
    private static final int MAX_LISTED = 100_000;

    private final Operations operations;

    RehearsalController(Operations operations) {
        this.operations = operations;
    }

    @Get("/agents/{name}/suggestion")
    HttpResponse<byte[]> suggest(String name, HttpRequest<?> request) {
        return Replies.ok(operations.suggester().suggest(name, Parameters.of(request)));
    }

    @Post("/replay")
    HttpResponse<byte[]> replay(HttpRequest<?> request, @Body byte[] body) {
        var sent = ApplyController.read(body);
        if (sent.lock() != null) {
            throw INVALID.because("A replay uses the tools that are approved now, and takes no lock.");
        }
        Map<String, String> filters = new HashMap<>(Parameters.of(request));
        long listed = Parameters.number("\"limit\"", filters.getOrDefault("limit", "1000"), MAX_LISTED);
        filters.remove("limit");
        return Replies.ok(operations.replayer().replay(ApplyController.configuration(sent), filters, (int) listed));
    }
}
