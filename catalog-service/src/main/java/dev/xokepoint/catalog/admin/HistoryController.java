package dev.xokepoint.catalog.admin;

import static dev.xokepoint.catalog.admin.Authentication.WHO;
import static dev.xokepoint.catalog.admin.Parameters.number;
import static dev.xokepoint.catalog.refusal.RefusedException.Why.INVALID;

import dev.xokepoint.catalog.config.Export;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.AdminRole;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.QueryValue;
import io.micronaut.http.annotation.RequestAttribute;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.util.Map;

/// The policy as it is and as it was.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class HistoryController {
    private static final long MAX_CHANGE = 999_999_999_999L;
    private static final int MAX_PAGE = 1_000;

    private final Operations operations;

    HistoryController(Operations operations) {
        this.operations = operations;
    }

    @Get("/export")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> export(@QueryValue(defaultValue = "yaml") String format) {
        Export export = operations.apply().export();
        String text = switch (format) {
            case "yaml" -> export.yaml();
            case "json" -> export.json();
            default -> throw INVALID.because("\"format\" must be yaml or json.");
        };
        return Replies.ok(Map.of("configuration", text));
    }

    @Get("/history")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> page(
            @QueryValue(defaultValue = "" + MAX_CHANGE) String before, @QueryValue(defaultValue = "100") String limit) {
        return Replies.ok(operations.log().page(number("\"before\"", before, MAX_CHANGE), (int)
                number("\"limit\"", limit, MAX_PAGE)));
    }

    @Get("/history/{change}")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> show(String change) {
        return Replies.ok(operations.log().show(change(change)));
    }

    @Get("/history/{change}/rollback")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> plan(String change) {
        return Replies.ok(operations.rollback().plan(change(change)));
    }

    @Post("/history/{change}/rollback")
    HttpResponse<byte[]> rollBack(@RequestAttribute(WHO) String who, String change, @Body byte[] body) {
        var request = Request.of(body, "plan");
        String plan = request.text("plan");
        request.requireValid();
        return Replies.ok(operations.rollback().apply(who, change(change), plan));
    }

    private static long change(String text) {
        return number("A change's number", text, MAX_CHANGE);
    }
}
