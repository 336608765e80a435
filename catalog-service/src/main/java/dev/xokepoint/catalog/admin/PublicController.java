package dev.xokepoint.catalog.admin;

import dev.xokepoint.catalog.access.AdminUrl;
import dev.xokepoint.catalog.issuer.LocalIssuer;
import dev.xokepoint.catalog.issuer.SigningKeys;
import dev.xokepoint.catalog.items.Item;
import dev.xokepoint.kit.telemetry.Readiness;
import io.micronaut.context.annotation.Requires;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.HttpStatus;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import java.util.List;
import java.util.Map;

/// What needs no credential.
@Controller
@ExecuteOn(TaskExecutors.VIRTUAL)
@Requires(env = AdminServer.ENVIRONMENT)
final class PublicController {
    static final String HEALTH = "/health";
    static final String JWKS = "/.well-known/jwks.json";
    static final String RESOURCE = "/.well-known/oauth-protected-resource";

    private final Operations operations;
    private final AdminUrl url;
    private final Readiness readiness;

    PublicController(Operations operations, AdminUrl url, Readiness readiness) {
        this.readiness = readiness;
        this.url = url;
        this.operations = operations;
    }

    @Get(HEALTH)
    HttpResponse<byte[]> health() {
        if (readiness.isStopping()) {
            return Replies.error(HttpStatus.SERVICE_UNAVAILABLE, "This instance is stopping.");
        }
        return operations.ready().isDone()
                ? Replies.ok(Map.of("status", "up"))
                : Replies.error(HttpStatus.SERVICE_UNAVAILABLE, "The policy has not been published yet.");
    }

    /// Where `xokepoint login` signs in.
    @Get(RESOURCE)
    HttpResponse<byte[]> resource() {
        String issuer = operations.live().read(LocalIssuer.Signer::of).issuer();
        return Replies.ok(Map.of("resource", url.url(), "authorization_servers", List.of(issuer)));
    }

    @Get(JWKS)
    String jwks() {
        return operations.live().read(items -> SigningKeys.jwks(items, Item.SigningKey.Purpose.TOKENS));
    }
}
