package dev.xokepoint.catalog.admin;

import static dev.xokepoint.catalog.admin.Authentication.WHO;

import dev.xokepoint.catalog.config.Connections;
import dev.xokepoint.catalog.config.Mappings;
import dev.xokepoint.catalog.config.Request;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;

/// Single changes to connections and mappings.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class SettingsController {
    private final Connections connections;
    private final Mappings mappings;

    SettingsController(Connections connections, Mappings mappings) {
        this.connections = connections;
        this.mappings = mappings;
    }

    @Post("/connections")
    HttpResponse<byte[]> setConnection(@RequestAttribute(WHO) String who, @Body byte[] body) {
        return Replies.ok(connections.set(who, Request.connection(body)));
    }

    @Post("/connections/remove")
    HttpResponse<byte[]> removeConnection(@RequestAttribute(WHO) String who, @Body byte[] body) {
        return Replies.ok(connections.remove(who, AccessController.nameIn(body)));
    }

    @Post("/mappings")
    HttpResponse<byte[]> addMapping(@RequestAttribute(WHO) String who, @Body byte[] body) {
        return Replies.ok(mappings.add(who, mappingIn(body)));
    }

    @Post("/mappings/remove")
    HttpResponse<byte[]> removeMapping(@RequestAttribute(WHO) String who, @Body byte[] body) {
        return Replies.ok(mappings.remove(who, mappingIn(body)));
    }

    private static Mappings.Named mappingIn(byte[] body) {
        var request = Request.of(body, "server", "tool", "type", "id");
        var named = new Mappings.Named(
                request.text("server"), request.text("tool"), request.text("type"), request.text("id"));
        request.requireValid();
        return named;
    }
}
