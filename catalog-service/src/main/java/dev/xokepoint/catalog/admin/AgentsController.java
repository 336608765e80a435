package dev.xokepoint.catalog.admin;

import static dev.xokepoint.catalog.admin.Authentication.WHO;

import dev.xokepoint.catalog.change.Agents;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.Item;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Patch;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.Put;
import io.micronaut.http.annotation.RequestAttribute;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.util.List;

@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class AgentsController {
    private final Agents agents;

    AgentsController(Operations operations) {
        agents = operations.agents();
    }

    @Post("/agents")
    HttpResponse<byte[]> add(@RequestAttribute(WHO) String who, @Body byte[] body) {
        var request = Request.of(body, "name", "mode");
        var agent = Item.Agent.plain(request.text("name"))
                .with(true, request.reportOnly().orElse(false));
        request.requireValid();
        return Replies.ok(agents.add(who, agent));
    }

    @Patch("/agents/{name}")
    HttpResponse<byte[]> update(@RequestAttribute(WHO) String who, String name, @Body byte[] body) {
        var request = Request.of(body, "enabled", "mode");
        Boolean enabled = request.flag("enabled").orElse(null);
        Boolean reportOnly = request.reportOnly().orElse(null);
        request.requireValid();
        return Replies.ok(agents.update(who, name, enabled, reportOnly));
    }

    @Post("/agents/{name}/clients")
    HttpResponse<byte[]> identify(@RequestAttribute(WHO) String who, String name, @Body byte[] body) {
        var request = Request.of(body, "connection", "id");
        String connection = request.text("connection");
        String id = request.optionalText("id").orElse(null);
        request.requireValid();
        return Replies.ok(agents.identify(who, name, connection, id));
    }

    @Post("/delegations")
    HttpResponse<byte[]> delegate(@RequestAttribute(WHO) String who, @Body byte[] body) {
        return Replies.ok(agents.delegate(who, Request.delegation(body, "agent", "subject", "group", "expires")));
    }

    @Post("/delegations/revoke")
    HttpResponse<byte[]> revokeDelegation(@RequestAttribute(WHO) String who, @Body byte[] body) {
        return Replies.ok(agents.revoke(
                who, Request.delegation(body, "agent", "subject", "group").key()));
    }

    @Post("/grants")
    HttpResponse<byte[]> grant(@RequestAttribute(WHO) String who, @Body byte[] body) {
        return Replies.ok(agents.grant(who, List.of(Request.grant(body))));
    }

    @Put("/grants")
    HttpResponse<byte[]> setGrant(@RequestAttribute(WHO) String who, @Body byte[] body) {
        return Replies.ok(agents.setGrant(who, Request.grant(body), null));
    }

    @Post("/grants/revoke")
    HttpResponse<byte[]> revokeGrant(@RequestAttribute(WHO) String who, @Body byte[] body) {
        var request = Request.of(body, "agent", "server", "tool");
        Item.Grant grant = request.grant();
        request.requireValid();
        return Replies.ok(agents.revoke(who, grant.key()));
    }
}
