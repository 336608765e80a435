package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.explain.Range;
import dev.xokepoint.catalog.explain.Records;
import dev.xokepoint.catalog.items.AdminRole;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.time.InstantSource;

/// Calls counted over time.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class ActivityController {
    private final Records records;
    private final InstantSource clock;

    ActivityController(Operations operations, InstantSource clock) {
        records = operations.records();
        this.clock = clock;
    }

    @Get("/activity")
    @Needs(AdminRole.RESPONDER)
    HttpResponse<byte[]> activity(HttpRequest<?> request) {
        Range range = Range.of(Parameters.of(request).getOrDefault("range", ""));
        return Replies.ok(records.activity(range, clock.instant()));
    }
}
