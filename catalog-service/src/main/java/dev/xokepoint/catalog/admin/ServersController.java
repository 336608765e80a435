package dev.xokepoint.catalog.admin;

import static dev.xokepoint.catalog.admin.Authentication.WHO;

import dev.xokepoint.catalog.access.Entrance;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.catalog.publish.Live;
import dev.xokepoint.catalog.review.Decision;
import dev.xokepoint.catalog.review.Servers;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;

@Controller("/api/v1/servers")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class ServersController {
    private final Servers servers;
    private final Live live;

    ServersController(Operations operations) {
        servers = operations.servers();
        live = operations.live();
    }

    @Post
    HttpResponse<byte[]> add(@RequestAttribute(WHO) String who, @Body byte[] body) {
        var request = Request.of(body, "name", "url", "bearerSecret");
        String name = request.text("name");
        String url = request.text("url");
        String secret = request.optionalText("bearerSecret").orElse(null);
        request.requireValid();
        return Replies.ok(servers.add(who, name, url, secret).review().get());
    }

    @Post("/{name}/discover")
    HttpResponse<byte[]> discover(@RequestAttribute(WHO) String who, String name) {
        return Replies.ok(servers.rediscover(who, name));
    }

    @Get("/{name}/review")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> show(String name) {
        return Replies.ok(servers.show(name));
    }

    @Get("/{name}/entrance")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> entrance(String name) {
        return Replies.ok(live.read(items -> Entrance.of(items, name)));
    }

    @Post("/{name}/review")
    HttpResponse<byte[]> decide(@RequestAttribute(WHO) String who, String name, @Body byte[] body) {
        var request = Request.of(body, "approve", "approveAll", "reject", "digests");
        var decision = new Decision(
                request.texts("approve"),
                request.flag("approveAll").orElse(false),
                request.texts("reject"),
                request.textsByKey("digests"));
        request.requireValid();
        return Replies.ok(servers.decide(who, name, decision).get());
    }
}
