package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.explain.Records;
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
import java.util.List;
import java.util.Map;

/// Searches the records, and proves them whole.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Needs(AdminRole.RESPONDER)
@Requires(env = AdminServer.ENVIRONMENT)
final class TrailController {
    private final Records records;

    TrailController(Operations operations) {
        records = operations.records();
    }

    @Get("/records")
    HttpResponse<byte[]> search(HttpRequest<?> request) {
        return Replies.ok(records.search(Parameters.of(request)));
    }

    @Get("/problems")
    HttpResponse<byte[]> problems(HttpRequest<?> request) {
        return Replies.ok(records.problems(Parameters.of(request)));
    }

    @Get("/checkpoint")
    HttpResponse<byte[]> checkpoint() {
        return Replies.ok(Map.of("checkpoint", records.checkpoint()));
    }

    @Post("/verify")
    HttpResponse<byte[]> verify(@Body byte[] body) {
        var request = Request.of(body, "checkpoints");
        List<String> checkpoints = request.texts("checkpoints");
        request.requireValid();
        return Replies.ok(records.verify(checkpoints));
    }
}
