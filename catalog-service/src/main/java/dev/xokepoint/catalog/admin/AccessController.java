package dev.xokepoint.catalog.admin;

import static dev.xokepoint.catalog.admin.Authentication.ROLE;
import static dev.xokepoint.catalog.admin.Authentication.WHO;

import dev.xokepoint.catalog.access.Sessions;
import dev.xokepoint.catalog.config.Request;
import dev.xokepoint.catalog.items.AdminRole;
import dev.xokepoint.kit.Credentials;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Header;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestAttribute;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.time.Instant;
import java.util.Map;

/// The credentials of administrators and of outside gateways, and the keys that sign.
@Controller("/api/v1")
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class AccessController {
    private final Operations operations;
    private final Sessions sessions;

    AccessController(Operations operations, Sessions sessions) {
        this.sessions = sessions;
        this.operations = operations;
    }

    @Get("/whoami")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> whoAmI(@RequestAttribute(WHO) String who, @RequestAttribute(ROLE) String role) {
        return Replies.ok(Map.of("who", who, "role", role));
    }

    @Post("/console-links")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> link(@Header String authorization) {
        return Replies.ok(sessions.link(Credentials.bearer(authorization)));
    }

    @Get("/admin-tokens")
    HttpResponse<byte[]> list() {
        return Replies.ok(Map.of("tokens", operations.adminTokens().list()));
    }

    @Post("/admin-tokens")
    HttpResponse<byte[]> create(@RequestAttribute(WHO) String who, @Body byte[] body) {
        var request = Request.of(body, "name", "role", "expires");
        String name = request.text("name");
        AdminRole role = request.role();
        Instant expires = request.expires();
        request.requireValid();
        return Replies.ok(operations.adminTokens().create(who, name, role, expires));
    }

    @Post("/admin-tokens/revoke")
    HttpResponse<byte[]> revoke(@RequestAttribute(WHO) String who, @Body byte[] body) {
        return Replies.ok(operations.adminTokens().revoke(who, nameIn(body)));
    }

    @Get("/gateways")
    @Needs(AdminRole.VIEWER)
    HttpResponse<byte[]> gateways() {
        return Replies.ok(Map.of("gateways", operations.gateways().list()));
    }

    @Post("/gateways")
    HttpResponse<byte[]> addGateway(@RequestAttribute(WHO) String who, @Body byte[] body) {
        return Replies.ok(operations.gateways().add(who, nameIn(body)));
    }

    @Post("/gateways/remove")
    HttpResponse<byte[]> removeGateway(@RequestAttribute(WHO) String who, @Body byte[] body) {
        return Replies.ok(operations.gateways().remove(who, nameIn(body)));
    }

    static String nameIn(byte[] body) {
        var request = Request.of(body, "name");
        String name = request.text("name");
        request.requireValid();
        return name;
    }

    @Post("/keys/rotate")
    HttpResponse<byte[]> rotate(@RequestAttribute(WHO) String who, @Body byte[] body) {
        var request = Request.of(body, "dropOld");
        boolean dropOld = request.flag("dropOld").orElse(false);
        request.requireValid();
        return Replies.ok(operations.keyRotation().rotate(who, dropOld));
    }
}
