package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.publish.Checkup;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.util.Map;

/// The health of each part.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class PartsController {
    private final Checkup checkup;

    PartsController(Checkup checkup) {
        this.checkup = checkup;
    }

    @Get("/parts")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> parts() {
        return Replies.ok(Map.of("parts", checkup.parts()));
    }
}
