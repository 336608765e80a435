package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.mint.Minter;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.time.Duration;
import java.util.Optional;

/// A token to make a call with, and the record of one that was made.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class CallsController {
    private final Operations operations;

    CallsController(Operations operations) {
        this.operations = operations;
    }

    @Post("/tokens")
    HttpResponse<byte[]> mint(@RequestAttribute(Authentication.WHO) String who, @Body byte[] body) {
        var request = Request.of(body, "subject", "agent", "server", "ttlSeconds");
        Duration ttl = request.positive("ttlSeconds").map(Duration::ofSeconds).orElse(Minter.DEFAULT_TTL);
        var wish = new Minter.Wish(request.text("subject"), request.text("agent"), request.text("server"), ttl);
        request.requireValid();
        return Replies.ok(operations.minter().mint(who, wish));
    }

    @Post("/tokens/check")
    @Needs(AdminRole.RESPONDER)
    HttpResponse<byte[]> check(@Body byte[] body) {
        var request = Request.of(body, "token", "server");
        String token = request.text("token");
        Optional<String> server = request.optionalText("server");
        request.requireValid();
        return Replies.ok(operations.tokenCheck().check(token, server));
    }

    @Get("/records/{code}")
    @Needs(AdminRole.RESPONDER)
    HttpResponse<byte[]> explain(String code) {
        return Replies.ok(operations.explainer().explain(code));
    }
}
