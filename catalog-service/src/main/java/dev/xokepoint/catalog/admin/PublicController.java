package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.issuer.SigningKeys;
import dev.xokepoint.catalog.items.Item;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.util.Map;

/// What needs no credential.
@Controller
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class PublicController {
    static final String HEALTH = "/health";
    static final String JWKS = "/.well-known/jwks.json";

    private final Operations operations;

    PublicController(Operations operations) {
        this.operations = operations;
    }

    @Get(HEALTH)
    HttpResponse<byte[]> health() {
        return operations.ready().isDone()
                ? Replies.ok(Map.of("status", "up"))
                : Replies.error(HttpStatus.SERVICE_UNAVAILABLE, "The policy has not been published yet.");
    }

    @Get(JWKS)
    String jwks() {
        return operations.live().read(items -> SigningKeys.jwks(items, Item.SigningKey.Purpose.TOKENS));
    }
}
