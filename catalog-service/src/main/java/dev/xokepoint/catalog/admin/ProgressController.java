package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.items.AdminRole;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.util.Map;

/// For whoever waits for a large change.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Needs(AdminRole.VIEWER)
@Requires(env = AdminServer.ENVIRONMENT)
final class ProgressController {
    private final Operations operations;

    ProgressController(Operations operations) {
        this.operations = operations;
    }

    @Get("/progress")
    HttpResponse<byte[]> progress() {
        return Replies.ok(Map.of("writesLeft", operations.writesLeft().getAsInt()));
    }
}
