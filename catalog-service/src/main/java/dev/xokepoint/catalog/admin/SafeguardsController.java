package dev.xokepoint.catalog.admin;

import static dev.xokepoint.catalog.admin.Authentication.WHO;

import dev.xokepoint.catalog.change.Secrets;
import dev.xokepoint.catalog.change.Suspensions;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.AdminRole;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;

/// What a configuration file never holds: suspensions and secrets.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class SafeguardsController {
    private final Suspensions suspensions;
    private final Secrets secrets;

    SafeguardsController(Operations operations) {
        suspensions = operations.suspensions();
        secrets = operations.secrets();
    }

    @Post("/suspensions")
    @Needs(AdminRole.RESPONDER)
    HttpResponse<byte[]> suspend(@RequestAttribute(WHO) String who, @Body byte[] body) {
        var suspension = Request.suspension(body);
        return Replies.ok(suspensions.suspend(who, suspension.target(), suspension.name()));
    }

    @Post("/suspensions/resume")
    HttpResponse<byte[]> resume(@RequestAttribute(WHO) String who, @Body byte[] body) {
        var suspension = Request.suspension(body);
        return Replies.ok(suspensions.resume(who, suspension.target(), suspension.name()));
    }

    @Post("/secrets")
    HttpResponse<byte[]> setSecret(@RequestAttribute(WHO) String who, @Body byte[] body) {
        var request = Request.of(body, "name", "value");
        String name = request.text("name");
        String value = request.text("value");
        request.requireValid();
        return Replies.ok(secrets.set(who, name, value));
    }

    @Post("/secrets/remove")
    HttpResponse<byte[]> removeSecret(@RequestAttribute(WHO) String who, @Body byte[] body) {
        var request = Request.of(body, "name");
        String name = request.text("name");
        request.requireValid();
        return Replies.ok(secrets.remove(who, name));
    }
}
