package dev.xokepoint.catalog.admin;

import static dev.xokepoint.catalog.admin.Authentication.WHO;

import dev.xokepoint.catalog.change.Holds;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.AdminRole;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;

/// The hold after a restore.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class RestoreController {
    private final Holds holds;

    RestoreController(Operations operations) {
        holds = operations.holds();
    }

    @Get("/restore")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> state() {
        return Replies.ok(holds.state());
    }

    @Post("/restore/confirm")
    HttpResponse<byte[]> confirm(@RequestAttribute(WHO) String who, @Body byte[] body) {
        Request.of(body).requireValid();
        return Replies.ok(holds.confirm(who));
    }
}
